package io.hcpreconciler.rules.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class NodeSickTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("recovery/node-sick")
        .row(
            "on one node",
            failing("FailedCreatePodSandBox", "kube-apiserver-1", "openshift-apiserver-1"),
            "warning Node node-1 is Ready, but cannot create pod sandboxes for kube-apiserver and openshift-apiserver")
        .row(
            "on two",
            failing("FailedCreatePodSandBox", "kube-apiserver-1", "openshift-apiserver-2"),
            "")
        .row("a fault of the pod", failing("FailedMount", "kube-apiserver-1"), "")
        .tests();
  }

  @Test
  void itsPodsAreSymptomsAndAreNotEvicted() {
    ClusterReport report =
        failing("FailedCreatePodSandBox", "kube-apiserver-1", "openshift-apiserver-1")
            .wholeReport();
    assertThat(report.causes()).extracting(Finding::rule).containsExactly("recovery/node-sick");
    assertThat(Plane.evictions(report)).isEmpty();
  }

  private static TestCluster failing(String reason, String... pods) {
    Plane plane = new Plane();
    Stream.of(pods).forEach(pod -> plane.hold(pod, 30, Plane.waiting("PodInitializing")));
    TestCluster cluster = TestCluster.of(plane.cluster());
    Stream.of(pods)
        .forEach(
            pod -> cluster.warning(Input.CONTROL_PLANE_EVENTS, "Pod", pod, reason, "timed out"));
    return cluster;
  }
}
