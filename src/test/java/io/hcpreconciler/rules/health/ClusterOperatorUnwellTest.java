package io.hcpreconciler.rules.health;

import static io.hcpreconciler.rules.TestCluster.standalone;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ClusterOperatorUnwellTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("health/cluster-operator")
        .row(
            "only Progressing",
            standalone().operator("dns", 30, "Available True Up", "Progressing True Rolling"),
            "")
        .row(
            "unavailable",
            standalone().operator("dns", 30, "Available False NoPods no pods"),
            "error The dns operator is unavailable: no pods")
        .row(
            "degraded for a moment",
            standalone().operator("dns", 2, "Degraded True NoPods no pods"),
            "warning The dns operator is degraded: no pods")
        .row(
            "optional",
            standalone().operator("insights", 600, "Degraded True Upload no route"),
            "warning The insights operator is degraded: no route")
        .tests();
  }

  @Test
  void theFirstOperatorThatOthersNeedIsTheCause() {
    TestCluster cluster = standalone();
    Stream.of("console", "authentication", "network", "dns")
        .forEach(name -> cluster.operator(name, 30, "Available False Down"));
    assertThat(cluster.wholeReport().causes())
        .extracting(cause -> cause.object().name())
        .containsExactly("network");
  }

  @Test
  void operatorsThatDoNotNeedEachOtherAreTwoCauses() {
    assertThat(
            standalone()
                .operator("storage", 30, "Degraded True Down")
                .operator("dns", 30, "Degraded True Down")
                .wholeReport()
                .causes())
        .hasSize(2);
  }
}
