package io.hcpreconciler.rules.health;

import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.snapshot.Snapshots.minutesAgo;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class NodeNotReadyTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("health/node-not-ready")
        .row("Ready", hosted().workers(2), "")
        .row(
            "silent",
            hosted().workers(2).node("a", conditions(30, SILENT)),
            "error Node a is NotReady: the kubelet has stopped reporting")
        .row(
            "for a moment",
            hosted().workers(2).node("a", conditions(2, SILENT)),
            "warning Node a is NotReady: the kubelet has stopped reporting")
        .row(
            "several alike",
            hosted().workers(2, conditions(30, SILENT)).node("a"),
            "error 2 of 3 nodes are NotReady: the kubelet has stopped reporting")
        .row(
            "shut down",
            hosted()
                .node(
                    "a",
                    conditions(30, SILENT),
                    "{spec: {taints: [{key: node.cloudprovider.kubernetes.io/shutdown, effect: NoSchedule}]}}"),
            "error Node a is shut down, as the cloud provider says")
        .row(
            "no network",
            hosted()
                .node(
                    "a",
                    conditions(30, "Ready False KubeletNotReady reason:NetworkPluginNotReady")),
            "error Node a is NotReady: the network plugin is not running")
        .row(
            "in the kubelet's words",
            hosted().node("a", conditions(30, "Ready False KubeletNotReady PLEG is not healthy")),
            "error Node a is NotReady: PLEG is not healthy")
        .row(
            "new",
            hosted()
                .node(
                    "a",
                    conditions(2, "Ready False KubeletNotReady"),
                    "{metadata: {creationTimestamp: '" + minutesAgo(2) + "'}}"),
            "")
        .row(
            "drained, and rebooting",
            hosted().node("a", conditions(15, SILENT), TestCluster.CORDONED),
            "")
        .row(
            "drained, and never back",
            hosted().node("a", conditions(90, SILENT), TestCluster.CORDONED),
            "error Node a is NotReady: the kubelet has stopped reporting")
        .tests();
  }

  private static final String SILENT = "Ready Unknown NodeStatusUnknown";

  @Test
  void routersThatWouldFitOnTheNodeAreItsSymptom() {
    assertThat(
            hosted()
                .workers(1)
                .node("a", conditions(30, SILENT))
                .ingress()
                .router("default", "worker-1")
                .pendingRouter(30)
                .wholeOutline())
        .containsExactly(
            "error health/node-not-ready a",
            "error placement/router-unschedulable default <- health/node-not-ready");
  }
}
