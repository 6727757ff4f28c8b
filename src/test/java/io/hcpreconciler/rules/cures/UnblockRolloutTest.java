package io.hcpreconciler.rules.cures;

import static io.hcpreconciler.rules.cures.Troubles.on;
import static io.hcpreconciler.rules.cures.Troubles.surging;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class UnblockRolloutTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Offers(CureName.UNBLOCK_ROLLOUT)
        .offered("three on three nodes", on(surging(3)), "evict ovn-0 > evict ovn-1 > evict ovn-2")
        .withheld(
            "the only pod",
            on(surging(1).withoutNode("node-1").withoutNode("node-2")),
            "can spare none")
        .withheld(
            "the new pod is too large",
            on(
                surging(3)
                    .edit(
                        "ovn-3",
                        "spec: {containers: [{name: main, resources: {requests: {cpu: '9'}}}]}")),
            "room for 0 of 1")
        .withheld(
            "one freed node would not take it",
            on(surging(3)).edit(Input.MANAGEMENT_NODES, "node-2", TestCluster.CORDONED),
            "room for 0 of 1")
        .withheld(
            "the room was not seen", on(surging(3)).absent(Input.MANAGEMENT_PODS), "was not seen")
        .withheld(
            "a budget allows none",
            on(surging(3).budget("ovn", "minAvailable: 3", 3, 3)),
            "refuses evictions")
        .withheld(
            "it is paused", on(surging(3).editWorkload("ovn", "spec: {paused: true}")), "is paused")
        .withheld(
            "it has a volume",
            on(
                surging(3)
                    .edit("ovn", "spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}")),
            "without state")
        .tests();
  }
}
