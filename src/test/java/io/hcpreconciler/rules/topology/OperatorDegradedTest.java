package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.scheduling.Fixture.LOAD_BALANCED;
import static io.hcpreconciler.scheduling.Fixture.conditions;
import static io.hcpreconciler.scheduling.Fixture.hosted;
import static io.hcpreconciler.scheduling.Fixture.replicas;
import static io.hcpreconciler.scheduling.Fixture.standalone;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.scheduling.Fixture;
import io.hcpreconciler.snapshot.Input;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OperatorDegradedTest {
  private static Fixture degraded(Fixture site, String operator, String why) {
    return site.add(Input.CLUSTER_OPERATORS, operator, conditions(30, "Degraded True " + why));
  }

  @Test
  void operatorsStandUnderTheRootCauseAndDoNotSpoilItsProof() {
    Fixture site =
        standalone()
            .runningSet("eu-a", 1)
            .failedSet("eu-d", 2, MachineZoneUnsupportedTest.ERROR)
            .ingress();
    degraded(site, "ingress", "IngressDegraded PodsScheduled=False");
    degraded(site, "console", "RouteHealth_FailedGet");
    degraded(site, "authentication", "OAuthServerRouteEndpointAccessibleController_SyncError");

    assertThat(site.outline())
        .filteredOn(line -> line.contains("operator-degraded"))
        .hasSize(3)
        .allMatch(line -> line.endsWith("<- topology/machine-zone-unsupported"));
    assertThat(site.cause("topology/machine-zone-unsupported").remedy().mode())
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
        .containsExactly("error placement/router-unschedulable default");
  }

  @Test
  void aShardExplainsNoOperator() {
    Fixture site = hosted().workers(3).ingress().shard("edge", LOAD_BALANCED, replicas(4));

    assertThat(degraded(site, "console", "RouteHealth_FailedGet").outline())
        .containsExactly("error placement/router-unschedulable edge");
  }
}
