package io.hcpreconciler.rules.placement;

import static io.hcpreconciler.scheduling.Fixture.TAINTED;
import static io.hcpreconciler.scheduling.Fixture.conditions;
import static io.hcpreconciler.scheduling.Fixture.manifest;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.scheduling.Fixture;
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
    Fixture site =
        manifest()
            .none(Input.HOSTED_CLUSTER)
            .add(Input.HOSTED_CLUSTER, "my.demo", SINGLE)
            .managementNode(
                "a",
                "{spec: {taints: [{key: hypershift.openshift.io/%s, value: '%s', effect: NoSchedule}]}}"
                    .formatted(key, value));

    assertThat(site.findings()).hasSize(findings);
  }

  @Test
  void itExplainsOnlyThePodsThatTheSchedulerRefuses() {
    Fixture site =
        manifest("{spec: {nodeSelector: {role: hcp}}}")
            .managementNode("a")
            .add(Input.CONTROL_PLANE_STATEFUL_SETS, "etcd", "{}")
            .add(
                Input.CONTROL_PLANE_PODS,
                "etcd-0",
                "{metadata: {ownerReferences: [{kind: StatefulSet, name: etcd, controller: true}]}}");
    Rule rule = new ControlPlaneUnschedulable();
    Problem cause =
        (Problem) rule.check(site.cluster(), Thresholds.DEFAULT).findFirst().orElseThrow();
    Problem stuck =
        Problem.error(
                RuleInfo.hosted("recovery/pod-stuck", ""),
                site.cluster().all(Input.CONTROL_PLANE_STATEFUL_SETS).get(0),
                "stuck")
            .otherwise("");

    assertThat(rule.explains(site.cluster(), cause, stuck)).isFalse();
    site.edit(
        Input.CONTROL_PLANE_PODS, "etcd-0", conditions(30, "PodScheduled False Unschedulable"));
    assertThat(rule.explains(site.cluster(), cause, stuck)).isTrue();
  }

  @Test
  void withoutManagementNodesItIsUnchecked() {
    assertThat(manifest().none(Input.MANAGEMENT_NODES).unchecked(RULE)).contains("lists no nodes");
  }
}
