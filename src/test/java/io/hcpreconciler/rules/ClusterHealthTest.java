package io.hcpreconciler.rules;

import static io.hcpreconciler.rules.TestCluster.conditions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hcpreconciler.finding.Health;
import io.hcpreconciler.rules.recovery.Plane;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ClusterHealthTest {
  static Stream<Arguments> clusters() {
    return Stream.of(
        arguments("well", running(), Health.HEALTHY),
        arguments(
            "only a warning",
            running().operator("insights", 60, "Degraded True Upload"),
            Health.HEALTHY),
        arguments("upgrading", running().upgrading(10), Health.PROGRESSING),
        arguments(
            "a lost node",
            running().node("a", conditions(30, "Ready Unknown Silent")),
            Health.DEGRADED),
        arguments("unavailable", running().saying(30, "Available False Down"), Health.DOWN),
        arguments(
            "unavailable in an upgrade",
            running().upgrading(10).saying(5, "Available False Down"),
            Health.DOWN),
        arguments("a failed read", running().forbidden(Input.NODES), Health.UNKNOWN));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("clusters")
  void table(String name, TestCluster cluster, Health health) {
    assertThat(cluster.wholeReport().health())
        .as("%s: %s", name, cluster.wholeOutline())
        .isEqualTo(health);
  }

  private static TestCluster running() {
    return TestCluster.of(new Plane().cluster())
        .edit(Input.HOSTED_CLUSTER, "demo", "{status: {version: {history: [{state: Completed}]}}}")
        .infrastructure()
        .workers(3)
        .ingress()
        .router("default", "worker-1")
        .router("default", "worker-2")
        .operator("dns", 600, "Available True Up");
  }
}
