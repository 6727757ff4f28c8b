package io.hcpreconciler.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.rules.recovery.Plane;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whichever read fails, the cluster is not clean, and no step rests on what was not seen. */
class FailedInputTest {
  private static final String NO_SUCH_TYPE =
      "Your requested instance type (m4.xlarge) is not supported in your requested Availability Zone (d).";

  /** No verdict rests on these. The cures' tables show that each holds its cure back. */
  private static final Set<Input> ONLY_FOR_CURES =
      Set.of(
          Input.BACKUPS,
          Input.RESTORES,
          Input.MANAGEMENT_SANDBOX_EVENTS,
          Input.MANAGEMENT_HOSTED_CLUSTERS);

  @ParameterizedTest
  @MethodSource("io.hcpreconciler.snapshot.Input#planned")
  void aHealthyClusterIsIncomplete(Input input) {
    for (TestCluster cluster :
        List.of(hosted(new Plane()), TestCluster.standalone().runningSet("a", 3).ingress())) {
      assertThat(cluster.report().status()).isNotEqualTo(ClusterReport.Status.INCOMPLETE);
      if (input.place().isPartOf(cluster.cluster().id().type())
          && !ONLY_FOR_CURES.contains(input)
          && (input != Input.API_SERVICES || cluster.cluster().id().isHosted())) {
        ClusterReport report = cluster.forbidden(input).report();

        assertThat(report.status()).isEqualTo(ClusterReport.Status.INCOMPLETE);
        assertThat(report.unchecked())
            .anyMatch(each -> each.reason().equals(input.description() + " forbidden"));
      }
    }
  }

  @Test
  void anEvictionRestsOnAllThatCouldSpeakAgainstIt() {
    assertThat(inputsThatStepsRestOn(() -> hosted(Plane.rebooted())))
        .containsExactlyInAnyOrder(
            Input.HOSTED_CLUSTER,
            Input.MANAGEMENT_NODES,
            Input.CONTROL_PLANE_PODS,
            Input.CONTROL_PLANE_DEPLOYMENTS,
            Input.CONTROL_PLANE_STATEFUL_SETS,
            Input.CONTROL_PLANE_EVENTS,
            Input.CONTROL_PLANE_BUDGETS,
            Input.MANAGEMENT_PODS);
  }

  @Test
  void anUnpinRestsOnAllThatPlacesRouters() {
    assertThat(
            inputsThatStepsRestOn(
                () ->
                    TestCluster.hosted()
                        .workers(3)
                        .ingress(TestCluster.selecting("kubernetes.io/hostname: worker-1"))))
        .contains(
            Input.NODES,
            Input.INFRASTRUCTURE,
            Input.INGRESS_CONFIG,
            Input.INGRESS_CONTROLLERS,
            Input.ROUTER_DEPLOYMENTS,
            Input.ROUTER_PODS,
            Input.PODS,
            Input.NODE_POOLS)
        .doesNotContain(Input.CONTROL_PLANE_PODS);
  }

  @Test
  void aMoveRestsOnMachinesNodesAndRouters() {
    assertThat(
            inputsThatStepsRestOn(
                () -> TestCluster.standalone().runningSet("a", 1).failedSet("d", 2, NO_SUCH_TYPE)))
        .contains(
            Input.MACHINES,
            Input.MACHINE_SETS,
            Input.MACHINE_AUTOSCALERS,
            Input.NODES,
            Input.INGRESS_CONTROLLERS);
  }

  @Test
  void anEtcdThatCannotBeSeenTurnsNoPersonsTaskIntoAnEviction() {
    Plane plane =
        new Plane()
            .withoutPods("etcd")
            .editWorkload("etcd", "status: {replicas: 0}")
            .hold("kube-apiserver", 45, Plane.RUNNING);
    assertThat(plane.cause().rule()).isEqualTo("recovery/etcd-quorum-lost");

    ClusterReport report =
        TestCluster.of(plane.cluster()).forbidden(Input.CONTROL_PLANE_STATEFUL_SETS).report();

    assertThat(report.findings()).isNotEmpty().allMatch(finding -> finding.steps().isEmpty());
  }

  private static List<Input> inputsThatStepsRestOn(Supplier<TestCluster> broken) {
    assertThat(broken.get().findings()).anyMatch(finding -> !finding.steps().isEmpty());
    return Stream.of(Input.values())
        .filter(input -> input.place().isPartOf(broken.get().cluster().id().type()))
        .filter(
            input ->
                broken.get().forbidden(input).findings().stream()
                    .allMatch(f -> f.steps().isEmpty()))
        .toList();
  }

  private static TestCluster hosted(Plane plane) {
    return TestCluster.of(plane.cluster()).infrastructure().workers(3).ingress();
  }
}
