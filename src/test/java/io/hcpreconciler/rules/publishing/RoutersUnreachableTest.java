package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.rules.TestCluster;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutersUnreachableTest {
  private static final String RULE = "publishing/routers-unreachable";
  private static final String CONSOLE =
      "Available False RouteHealth_FailedGet Get https://console-openshift-console.apps.example.com: ";
  private static final String FAILING = TestCluster.conditions(60, Routing.CANARY);

  @ParameterizedTest
  @CsvSource({
    "DNS error: lookup canary on 172.30.0.10:53: no such host, does not resolve",
    "DNS error: lookup canary on 172.30.0.10:53: read udp: i/o timeout, DNS gives no answer",
    "connect: connection refused, are refused",
    "Timeout: context deadline exceeded, get no answer",
    "EOF, closed without a reply",
    "proxyconnect tcp: connection refused, proxy",
    "remote error: tls: certificate required, client certificate",
    "status code 503, does not come from the application",
    "'', DNS or the load balancer"
  })
  void theCanarysErrorTellsWhereRequestsEnd(String error, String headline) {
    assertThat(
            Routing.serving(TestCluster.conditions(1, Routing.CANARY + " " + error))
                .cause(RULE)
                .message())
        .contains(headline);
    assertThat(
            Routing.causes(
                Routing.dumped("CanaryChecksSucceeding=False (Failures: " + error + ")")))
        .singleElement()
        .asString()
        .contains(headline);
  }

  @Test
  void theConsoleSuppliesTheErrorThatAnOlderCanaryLeavesOut() {
    assertThat(
            Routing.operator(Routing.serving(FAILING), "console", CONSOLE + "connection refused")
                .cause(RULE)
                .message())
        .contains("are refused");
  }

  @Test
  void withoutACanaryOnlyAnErrorBeforeTheRoutersCounts() {
    assertThat(
            Routing.causes(
                Routing.operator(Routing.serving(), "console", CONSOLE + "no such host")))
        .hasSize(1);
    assertThat(Routing.causes(Routing.operator(Routing.serving(), "console", CONSOLE + "EOF")))
        .isEmpty();
    assertThat(
            Routing.causes(
                Routing.operator(
                    Routing.serving(TestCluster.conditions(60, "CanaryChecksSucceeding True Fine")),
                    "console",
                    CONSOLE + "no such host")))
        .isEmpty();
  }

  @Test
  void onlyRoutersWithoutACloudLoadBalancerAreToldToGetOne() {
    assertThat(Routing.serving(FAILING).cause(RULE).remedy().instructions())
        .anyMatch(step -> step.contains("MetalLB"));
    assertThat(
            Routing.serving(FAILING, TestCluster.LOAD_BALANCED).cause(RULE).remedy().instructions())
        .noneMatch(step -> step.contains("MetalLB"));
  }

  @ParameterizedTest
  @CsvSource({"master-1, 3, true", "worker-1, 3, false", "master-1, 0, false"})
  void routersOnControlPlaneNodesAreNamedWhereThereAreWorkersToo(
      String second, int workers, boolean named) {
    TestCluster cluster =
        TestCluster.standalone()
            .workers(workers)
            .ingress(FAILING)
            .router("default", "master-0")
            .router("default", second);
    Stream.of("master-0", "master-1")
        .forEach(
            name -> cluster.node(name, "{metadata: {labels: {%s: ''}}}".formatted(Node.MASTER)));

    assertThat(Routing.causes(cluster))
        .singleElement()
        .matches(message -> message.contains("control plane nodes") == named);
  }

  @Test
  void routersWithoutANodeAreLeftToThePlacementRules() {
    TestCluster pinned =
        TestCluster.hosted()
            .workers(3)
            .ingress(FAILING, TestCluster.selecting("kubernetes.io/hostname: worker-1"))
            .router("default", "worker-1")
            .pendingRouter(60);

    assertThat(pinned.cause("placement/router-pinned").steps()).hasSize(1);
  }

  @Test
  void aNameThatDoesNotResolveIsACauseOfItsOwn() {
    TestCluster pinned =
        TestCluster.hosted()
            .workers(3)
            .ingress(
                TestCluster.conditions(60, Routing.CANARY + " no such host"),
                TestCluster.selecting("kubernetes.io/hostname: worker-1"))
            .router("default", "worker-1")
            .pendingRouter(60);

    assertThat(pinned.report().causes())
        .extracting(Finding::rule)
        .containsExactlyInAnyOrder(RULE, "placement/router-pinned");
  }

  @Test
  void aYoungUpgradeIsExcused() {
    assertThat(Routing.causes(Routing.serving(FAILING).upgrading(20))).isEmpty();
  }
}
