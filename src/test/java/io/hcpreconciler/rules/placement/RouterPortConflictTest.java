package io.hcpreconciler.rules.placement;

import static io.hcpreconciler.rules.TestCluster.INFRA;
import static io.hcpreconciler.rules.TestCluster.LOAD_BALANCED;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.replicas;
import static io.hcpreconciler.rules.TestCluster.selecting;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import org.junit.jupiter.api.Test;

class RouterPortConflictTest {
  private static final String RULE = "placement/router-port-conflict";
  private static final String PORTS =
      "{spec: {endpointPublishingStrategy: {hostNetwork: {httpPort: 8080, httpsPort: 8443%s}}}}";

  @Test
  void theLaterControllerIsAtFaultBeforeAnyRouterRuns() {
    TestCluster built = hosted().workers(3).ingress().shard("apps");

    assertThat(built.outline()).containsExactly("error placement/router-port-conflict apps");
    assertThat(built.cause(RULE).message())
        .isEqualTo(
            "apps and default both want host ports 80, 443 and 1936, on too few nodes for all their routers");
  }

  @Test
  void theControllerThatLostThePortsIsTheOneReported() {
    TestCluster built =
        hosted()
            .workers(3)
            .ingress()
            .shard("apps")
            .router("apps", "worker-1")
            .router("apps", "worker-2")
            .router("default", "worker-3");

    assertThat(built.outline())
        .containsExactly(
            "error " + RULE + " default", "warning placement/router-no-spare apps <- " + RULE);
    assertThat(built.cause(RULE).nodes().get(0).reason())
        .endsWith("by openshift-ingress/router-apps-worker-1");
  }

  @Test
  void theStatsPortAloneIsEnough() {
    assertThat(
            hosted().workers(3).ingress().shard("apps", PORTS.formatted("")).cause(RULE).message())
        .contains("host port 1936,");
  }

  @Test
  void ownPortsOwnNodesOrALoadBalancerAreNoConflict() {
    assertThat(
            hosted()
                .workers(3)
                .ingress()
                .shard("apps", PORTS.formatted(", statsPort: 1937"))
                .outline())
        .isEmpty();
    assertThat(hosted().workers(5).ingress().shard("apps").outline()).isEmpty();
    assertThat(hosted().workers(3).ingress().shard("apps", LOAD_BALANCED).outline()).isEmpty();
  }

  @Test
  void whereTheSchedulersOrderDecidesItSaysSo() {
    TestCluster built =
        hosted()
            .workers(3)
            .node("edge", INFRA)
            .ingress()
            .shard("apps", replicas(1), selecting("node-role.kubernetes.io/infra: ''"));

    assertThat(built.outline()).isEmpty();
    assertThat(built.unchecked(RULE)).contains("depends on the scheduler's order");
  }
}
