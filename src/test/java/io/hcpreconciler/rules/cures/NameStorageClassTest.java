package io.hcpreconciler.rules.cures;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class NameStorageClassTest {
  private static final String ROOT =
      "{spec: {platform: {kubevirt: {rootVolume: {persistent: {%s}}}}}}";

  @TestFactory
  Stream<DynamicTest> table() {
    return new Offers(CureName.NAME_STORAGE_CLASS)
        .offered("one class, and no default", diskless(""), "patch a")
        .offered("it names one that is gone", diskless("gone"), "patch a")
        .offered(
            "the other provisions nothing",
            diskless("")
                .add(Input.STORAGE_CLASSES, "local", "{provisioner: kubernetes.io/no-provisioner}"),
            "patch a")
        .silent("two could be meant", diskless("").add(Input.STORAGE_CLASSES, "slow", "{}"))
        .silent("its class exists", diskless("fast"))
        .silent("the classes were not seen", diskless("").absent(Input.STORAGE_CLASSES))
        .withheld(
            "it has a node",
            diskless("")
                .edit(Input.NODE_POOLS, "a", "{spec: {replicas: 2}, status: {replicas: 1}}"),
            "has started")
        .withheld(
            "a VM is booting",
            diskless("").add(Input.VM_INSTANCES, "a-2", "{status: {phase: Running}}"),
            "has started")
        .withheld(
            "the VMs were not seen",
            diskless("").absent(Input.VIRTUAL_MACHINES),
            "not in the files")
        .withheld(
            "it updates in place",
            diskless("")
                .edit(Input.NODE_POOLS, "a", "{spec: {management: {upgradeType: InPlace}}}"),
            "keep their disks")
        .tests();
  }

  @Test
  void theDefaultForVmsComesFirst() {
    TestCluster built =
        diskless("gone")
            .add(
                Input.STORAGE_CLASSES,
                "slow",
                "{metadata: {annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}}")
            .add(
                Input.STORAGE_CLASSES,
                "vms",
                "{metadata: {annotations: {storageclass.kubevirt.io/is-default-virt-class: 'true'}}}");

    assertThat(TestCluster.writes(built.finding("topology/nodepool-machines")))
        .containsExactly(
            "a add /spec/platform/kubevirt/rootVolume/persistent/storageClass \"vms\"");
  }

  private static TestCluster diskless(String asked) {
    String type = "{spec: {platform: {type: KubeVirt}}}";
    return TestCluster.hosted()
        .edit(Input.HOSTED_CLUSTER, "demo", type)
        .pool(
            "a",
            type,
            ROOT.formatted(asked.isEmpty() ? "size: 32Gi" : "storageClass: " + asked),
            TestCluster.replicas(1),
            TestCluster.conditions(40, "Ready False WaitingForAvailableMachines"))
        .add(Input.STORAGE_CLASSES, "fast", "{}")
        .add(Input.VIRTUAL_MACHINES, "a-1", "{status: {printableStatus: Stopped}}")
        .add(Input.DATA_VOLUMES, "a-1-rhcos", "{status: {phase: Pending}}");
  }
}
