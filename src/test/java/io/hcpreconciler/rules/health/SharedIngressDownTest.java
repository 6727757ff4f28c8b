package io.hcpreconciler.rules.health;

import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Health;
import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class SharedIngressDownTest {
  private static final String RULE = "health/shared-ingress";
  private static final String SAID =
      "%s The shared ingress %s, so the public endpoints of its clusters do not answer";
  private static final String DOWN = SAID.formatted("error", "has no Ready router");
  private static final String MANAGED =
      "azureAuthenticationConfig: {azureAuthenticationConfigType: ManagedIdentities}";

  @TestFactory
  Stream<DynamicTest> table() {
    return new Table(RULE)
        .row("one router is enough", routers(azure(MANAGED), 2, 1, 30), "")
        .row("none", routers(azure(MANAGED), 2, 0, 30), DOWN)
        .row("just now", routers(azure(MANAGED), 2, 0, 1), DOWN.replace("error", "warning"))
        .row(
            "scaled to zero",
            routers(azure(MANAGED), 0, 0, 30),
            SAID.formatted("error", "is scaled to zero"))
        .row("an older spec", routers(azure(""), 2, 0, 30), DOWN)
        .row("a private cluster", routers(azure(MANAGED + ", topology: Private"), 2, 0, 30), "")
        .row(
            "a self-managed one",
            routers(azure(MANAGED.replace("Managed", "Workload")), 2, 0, 30),
            "")
        .row("another platform", routers(hosted(), 2, 0, 30), "")
        .tests();
  }

  @Test
  void itsClustersAreDown() {
    assertThat(routers(azure(MANAGED), 2, 0, 30).wholeReport().health()).isEqualTo(Health.DOWN);
  }

  @Test
  void itIsUncheckedWhereAClusterNeedsItAndItWasNotSeen() {
    assertThat(azure(MANAGED).absent(Input.SHARED_INGRESS_DEPLOYMENTS).wholeReport().unchecked())
        .anyMatch(each -> each.rule().equals(RULE));
  }

  @Test
  void otherFleetsPayNoRequest() {
    assertThat(Input.SHARED_INGRESS_DEPLOYMENTS.isWorthReading(hosted().cluster())).isFalse();
    assertThat(Input.SHARED_INGRESS_DEPLOYMENTS.isWorthReading(azure("").cluster())).isTrue();
    assertThat(Input.SHARED_INGRESS_PODS.isWorthReading(routers(azure(""), 2, 2, 30).cluster()))
        .isFalse();
    assertThat(Input.SHARED_INGRESS_PODS.isWorthReading(routers(azure(""), 2, 0, 30).cluster()))
        .isTrue();
  }

  private static TestCluster azure(String settings) {
    TestCluster cluster = hosted();
    return cluster.edit(
        Input.HOSTED_CLUSTER,
        cluster.cluster().hostedCluster().orElseThrow().resource().name(),
        "{metadata: {uid: u}, spec: {platform: {type: Azure, azure: {%s}}}}".formatted(settings));
  }

  private static TestCluster routers(TestCluster cluster, int wanted, int ready, int minutes) {
    return cluster.add(
        Input.SHARED_INGRESS_DEPLOYMENTS,
        "router",
        "{spec: {replicas: %d}, status: {replicas: %d, readyReplicas: %d}}"
            .formatted(wanted, wanted, ready),
        conditions(minutes, "Available False MinimumReplicasUnavailable"));
  }
}
