package io.hcpreconciler.rules.placement;

import static io.hcpreconciler.rules.TestCluster.TAINTED;
import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.manifest;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlPlaneUnschedulableTest {
  private static final String RULE = "placement/control-plane-unschedulable";
  private static final String SINGLE = "{spec: {controllerAvailabilityPolicy: SingleReplica}}";

  @Test
  void aSelectorThatNoNodeMatchesIsNamed() {
    assertThat(
            manifest("{spec: {nodeSelector: {role: hcp}}}")
                .managementNode("a")
                .cause(RULE)
                .message())
        .isEqualTo("No management node matches the control plane's node selector role=hcp");
  }

  @Test
  void aTaintNeedsItsToleration() {
    String tolerating = "{spec: {tolerations: [{key: dedicated, value: edge}]}}";

    assertThat(manifest(SINGLE).managementNode("a", TAINTED).cause(RULE).message())
        .contains("does not tolerate");
    assertThat(manifest(SINGLE, tolerating).managementNode("a", TAINTED).outline()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "control-plane, true, 0",
    "cluster, clusters-my-demo, 0",
    "cluster, clusters-other, 1"
  })
  void hyperShiftToleratesItsOwnTaintsAlsoForANameWithDots(String key, String value, int findings) {
    TestCluster built =
        manifest()
            .none(Input.HOSTED_CLUSTER)
            .add(Input.HOSTED_CLUSTER, "my.demo", SINGLE)
            .managementNode(
                "a",
                "{spec: {taints: [{key: hypershift.openshift.io/%s, value: '%s', effect: NoSchedule}]}}"
                    .formatted(key, value));

    assertThat(built.findings()).hasSize(findings);
  }

  @Test
  void itExplainsOnlyThePodsThatTheSchedulerRefuses() {
    TestCluster built =
        manifest("{spec: {nodeSelector: {role: hcp}}}")
            .managementNode("a")
            .add(Input.CONTROL_PLANE_STATEFUL_SETS, "kube-apiserver", "{}")
            .add(
                Input.CONTROL_PLANE_PODS,
                "kube-apiserver-0",
                "{metadata: {ownerReferences: [{kind: StatefulSet, name: kube-apiserver, controller: true}]}}");
    built.edit(
        Input.CONTROL_PLANE_PODS,
        "kube-apiserver-0",
        "{spec: {nodeName: a}}",
        conditions(30, "Ready False ContainersNotReady"));
    assertThat(built.outline())
        .anyMatch(line -> line.contains("recovery/"))
        .noneMatch(line -> line.endsWith("<- " + RULE));

    built.edit(
        Input.CONTROL_PLANE_PODS,
        "kube-apiserver-0",
        "{spec: {nodeName: ''}}",
        conditions(30, "PodScheduled False Unschedulable"));
    assertThat(built.outline()).contains("error recovery/pod-stuck kube-apiserver <- " + RULE);
  }

  @Test
  void withoutManagementNodesItIsUnchecked() {
    assertThat(manifest().none(Input.MANAGEMENT_NODES).unchecked(RULE)).contains("lists no nodes");
  }
}
