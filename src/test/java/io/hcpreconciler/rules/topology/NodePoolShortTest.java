package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.manifest;
import static io.hcpreconciler.rules.TestCluster.replicas;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class NodePoolShortTest {
  private static final String RULE = "topology/nodepool-short";
  private static final String WAITING = "Ready False WaitingForAvailableMachines";
  private static final String QUOTA =
      "AllMachinesReady False InstanceProvisionFailed 2 of 3 machines: VcpuLimitExceeded";

  private static TestCluster oneOfThree(String... yaml) {
    return hosted()
        .pool("a", replicas(3), "{status: {replicas: 1}}")
        .edit(Input.NODE_POOLS, "a", yaml);
  }

  @Test
  void theReasonComesFromTheConditionsAndExplainsThePendingRouter() {
    TestCluster built =
        oneOfThree(conditions(11, WAITING, QUOTA, "AutoscalingEnabled False AsExpected"))
            .workers(1)
            .ingress();

    assertThat(built.outline())
        .containsExactly(
            "error " + RULE + " a", "error placement/router-unschedulable default <- " + RULE);
    assertThat(built.cause(RULE).message())
        .isEqualTo("NodePool a has 1 of 3 nodes: the account's quota is used up");
    assertThat(built.cause(RULE).evidence()).noneMatch(line -> line.contains("AutoscalingEnabled"));
  }

  @Test
  void waitingWithoutAnErrorExpiresToo() {
    assertThat(oneOfThree(conditions(30, WAITING)).cause(RULE).message())
        .endsWith("Ready is False (WaitingForAvailableMachines)");
  }

  static Stream<Arguments> nearMisses() {
    return Stream.of(
        Arguments.of("a fresh error", oneOfThree(conditions(9, WAITING, QUOTA))),
        Arguments.of("machines that are starting", oneOfThree(conditions(29, WAITING))),
        Arguments.of(
            "a rolling update",
            oneOfThree(conditions(45, WAITING, "UpdatingVersion True AsExpected"))),
        Arguments.of("scaled to zero", oneOfThree(replicas(0), conditions(90, WAITING))),
        Arguments.of(
            "at its autoscaling minimum",
            oneOfThree(
                    "{spec: {replicas: null, autoScaling: {min: 1, max: 5}}}",
                    conditions(90, WAITING))
                .workers(1)
                .ingress(replicas(1))),
        Arguments.of(
            "being deleted",
            oneOfThree(
                conditions(90, WAITING),
                "{metadata: {deletionTimestamp: '2026-01-05T02:00:00Z'}}")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("nearMisses")
  void staysSilent(String name, TestCluster built) {
    assertThat(built.outline()).isEmpty();
  }

  @Test
  void aPoolOfAClusterThatNeverCameUpIsUnchecked() {
    assertThat(manifest().pool("a", replicas(3)).unchecked(RULE)).contains("has no status");
    assertThat(manifest().pool("a", replicas(3), conditions(600, WAITING)).unchecked(RULE))
        .contains("before the control plane is up");
  }
}
