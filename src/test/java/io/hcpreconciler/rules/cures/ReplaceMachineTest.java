package io.hcpreconciler.rules.cures;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ReplaceMachineTest {
  private static final String FAILED =
      "{metadata: {ownerReferences: [{kind: MachineSet, name: a}]}, status: {phase: Failed, failureMessage: VcpuLimitExceeded}}";

  @TestFactory
  Stream<DynamicTest> table() {
    return new Offers(CureName.REPLACE_MACHINE)
        .offered("one first", failed(3), "delete d-1 > delete d-2, delete d-3")
        .offered(
            "several sets with one cause",
            failed(1).failedSet("e", 1, Troubles.QUOTA),
            "delete d-1 > delete e-1")
        .withheld(
            "one has had a Node",
            failed(2).edit(Input.MACHINES, "d-1", "{status: {nodeRef: {name: gone}}}"),
            "d-1 has had a Node")
        .silent(
            "its launch is retried",
            failed(1)
                .edit(
                    Input.MACHINES,
                    "d-1",
                    "{metadata: {creationTimestamp: '2026-01-01T00:00:00Z'}, status: {phase: Provisioning}}"))
        .withheld(
            "it is a master's",
            failed(1)
                .edit(
                    Input.MACHINES,
                    "d-1",
                    "{metadata: {labels: {machine.openshift.io/cluster-api-machine-role: master}}}"),
            "control plane")
        .withheld(
            "no set would replace it",
            failed(1).edit(Input.MACHINES, "d-1", "{metadata: {ownerReferences: []}}"),
            "no MachineSet")
        .withheld("its set was not seen", failed(1).absent(Input.MACHINE_SETS), "MachineSet")
        .withheld("a Node has its name", failed(1).node("d-1"), "the Node d-1")
        .offered("a NodePool's", pool("AWS"), "delete a-1")
        .withheld("an Agent's", pool("Agent"), "Agent")
        .tests();
  }

  private static TestCluster failed(int machines) {
    return TestCluster.standalone().runningSet("a", 2).failedSet("d", machines, Troubles.QUOTA);
  }

  private static TestCluster pool(String platform) {
    String type = "{spec: {platform: {type: %s}}}".formatted(platform);
    return TestCluster.hosted()
        .edit(Input.HOSTED_CLUSTER, "demo", type)
        .pool(
            "a",
            type,
            TestCluster.replicas(1),
            TestCluster.conditions(40, "Ready False WaitingForAvailableMachines"))
        .add(Input.POOL_MACHINES, "a-1", FAILED);
  }
}
