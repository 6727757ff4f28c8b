package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.TAINTED;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.manifest;
import static io.hcpreconciler.rules.TestCluster.replicas;
import static io.hcpreconciler.rules.TestCluster.standalone;
import static io.hcpreconciler.rules.TestCluster.writes;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TooFewWorkersTest {
  private static final String RULE = "topology/too-few-workers";

  private static String autoscaling(int min, int max) {
    return "{spec: {autoScaling: {min: %d, max: %d}}}".formatted(min, max);
  }

  @Test
  void aManifestIsJudgedByItsAvailabilityPolicy() {
    Finding finding = manifest().pool("a", replicas(1)).cause(RULE);

    assertThat(finding.message())
        .isEqualTo("The cluster is sized for 1 worker, but its 2 routers need a node each");
    assertThat(writes(finding)).containsExactly("a replace /spec/replicas 2");
  }

  @Test
  void aLowMinimumIsAWarningAndALowMaximumAnError() {
    Finding lowMinimum = manifest().pool("a", autoscaling(1, 4)).cause(RULE);
    Finding lowMaximum = manifest().pool("a", autoscaling(1, 1)).cause(RULE);

    assertThat(lowMinimum.severity()).isEqualTo(Severity.WARNING);
    assertThat(writes(lowMinimum)).containsExactly("a replace /spec/autoScaling/min 2");
    assertThat(lowMaximum.severity()).isEqualTo(Severity.ERROR);
    assertThat(writes(lowMaximum)).isEmpty();
  }

  @Test
  void itIsTheCauseOfAPendingRouterOnBothKindsOfCluster() {
    TestCluster hosted =
        hosted()
            .pool("a", replicas(1), "{status: {replicas: 1}}")
            .workers(1)
            .ingress(replicas(3))
            .pendingRouter(90);
    TestCluster standalone = standalone().runningSet("a", 1).ingress(replicas(3)).pendingRouter(90);

    for (TestCluster built : List.of(hosted, standalone)) {
      assertThat(built.outline())
          .containsExactly(
              "error " + RULE + " a", "error placement/router-unschedulable default <- " + RULE);
      assertThat(writes(built.cause(RULE))).containsExactly("a replace /spec/replicas 3");
      assertThat(built.cause(RULE).remedy().proof()).endsWith("3 of 3 routers fit on 3 nodes");
    }
  }

  @Test
  void aPoolWhoseNodesTheRoutersCannotUseIsNotRaised() {
    TestCluster built =
        hosted().pool("a", replicas(1), TAINTED, "{status: {replicas: 1}}").workers(1).ingress();

    assertThat(built.findings())
        .filteredOn(finding -> finding.rule().equals(RULE))
        .singleElement()
        .matches(finding -> writes(finding).isEmpty());
  }

  static Stream<Arguments> enough() {
    return Stream.of(
        Arguments.of("two pools of one", manifest().pool("a", replicas(1)).pool("b", replicas(1))),
        Arguments.of(
            "Karpenter adds workers",
            manifest("{spec: {autoNode: {provisionerConfig: {name: Karpenter}}}}")
                .pool("a", replicas(1))),
        Arguments.of("rendered with no replicas", manifest().pool("a", replicas(0))),
        Arguments.of(
            "the default policy",
            manifest("{spec: {infrastructureAvailabilityPolicy: null}}").pool("a", replicas(1))),
        Arguments.of(
            "no ingress capability",
            manifest("{spec: {capabilities: {disabled: [Ingress]}}}").pool("a", replicas(1))),
        Arguments.of(
            "the guest runs one router",
            hosted().pool("a", replicas(1)).workers(1).ingress(replicas(1))),
        Arguments.of(
            "the guest could not be asked",
            hosted().pool("a", replicas(1)).forbidden(Input.INGRESS_CONTROLLERS)),
        Arguments.of("the run leaves the guest out", hosted().pool("a", replicas(1))),
        Arguments.of(
            "nodes that joined by hand",
            manifest("{spec: {platform: {type: None}}}")
                .pool("a", replicas(1), "{spec: {platform: {type: None}}}")
                .workers(3)
                .ingress()),
        Arguments.of(
            "workers outside the machine API",
            standalone().runningSet("a", 1).workers(2).ingress()));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("enough")
  void staysSilent(String name, TestCluster built) {
    assertThat(built.outline()).isEmpty();
  }
}
