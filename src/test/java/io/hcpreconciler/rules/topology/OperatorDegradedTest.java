package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.LOAD_BALANCED;
import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.replicas;
import static io.hcpreconciler.rules.TestCluster.standalone;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorDegradedTest {
  private static TestCluster degraded(TestCluster built, String operator, String why) {
    return built.add(Input.CLUSTER_OPERATORS, operator, conditions(30, "Degraded True " + why));
  }

  @Test
  void operatorsStandUnderTheRootCauseAndDoNotSpoilItsProof() {
    TestCluster built =
        standalone()
            .runningSet("eu-a", 1)
            .failedSet("eu-d", 2, MachineZoneUnsupportedTest.ERROR)
            .ingress();
    degraded(built, "ingress", "IngressDegraded PodsScheduled=False");
    degraded(built, "console", "RouteHealth_FailedGet");
    degraded(built, "authentication", "OAuthServerRouteEndpointAccessibleController_SyncError");

    assertThat(built.outline())
        .filteredOn(line -> line.contains("operator-degraded"))
        .hasSize(3)
        .allMatch(line -> line.endsWith("<- topology/machine-zone-unsupported"));
    assertThat(built.cause("topology/machine-zone-unsupported").remedy().mode())
        .isEqualTo(Remedy.Mode.REVIEW);
  }

  @ParameterizedTest
  @CsvSource({
    "ingress, IngressDegraded LoadBalancerReady=False",
    "authentication, RouterCerts_InvalidServerCertRouterCerts x509",
    "authentication, WellKnownReadyController_SyncError",
    "etcd, RouteHealth"
  })
  void anOperatorWithAnotherCauseIsNotBlamedOnTheRouters(String operator, String why) {
    assertThat(degraded(hosted().workers(1).ingress(), operator, why).outline())
        .filteredOn(line -> !line.contains("publishing/"))
        .containsExactly("error placement/router-unschedulable default");
  }

  @Test
  void aShardExplainsNoOperator() {
    TestCluster built = hosted().workers(3).ingress().shard("edge", LOAD_BALANCED, replicas(4));

    assertThat(degraded(built, "console", "RouteHealth_FailedGet").outline())
        .containsExactly("error placement/router-unschedulable edge");
  }
}
