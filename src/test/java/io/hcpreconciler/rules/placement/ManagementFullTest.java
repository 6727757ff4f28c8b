package io.hcpreconciler.rules.placement;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.rules.recovery.Plane;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ManagementFullTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("placement/management-full")
        .row(
            "full",
            refused(Plane.OPENSHIFT, 30, "3 Insufficient memory."),
            "error The management nodes are full (Insufficient memory), which leaves pods of openshift-apiserver without a node")
        .row(
            "one pod of three",
            refused(Plane.OPENSHIFT + "-0", 30, "3 Too many pods."),
            "warning The management nodes are full (Too many pods), which leaves pods of openshift-apiserver without a node")
        .row("for a moment", refused(Plane.OPENSHIFT, 2, "3 Insufficient memory."), "")
        .row(
            "cordoned",
            refused("etcd-0", 30, "1 node(s) were unschedulable")
                .edit(Input.MANAGEMENT_NODES, "node-0", TestCluster.CORDONED),
            "warning Management node node-0 is cordoned, which leaves pods of etcd without a node")
        .row("uncordoned since", refused("etcd-0", 30, "1 node(s) were unschedulable"), "")
        .tests();
  }

  private static TestCluster refused(String which, int minutes, String schedulerSays) {
    return TestCluster.of(new Plane().unschedulable(which, minutes, schedulerSays).cluster());
  }
}
