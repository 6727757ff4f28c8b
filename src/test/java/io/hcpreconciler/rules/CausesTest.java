package io.hcpreconciler.rules;

import static io.hcpreconciler.rules.FlagRule.error;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.snapshot.Cluster;
import org.junit.jupiter.api.Test;

class CausesTest {
  private static final Cluster CLUSTER = FlagRule.cluster("spec: {a: true, b: true, c: true}");

  @Test
  void aChainPointsAtItsRootWhichAloneHasARemedy() {
    ClusterReport report =
        FlagRule.examine(
            CLUSTER, error("b").explaining("c"), error("a").explaining("b"), error("c"));

    assertThat(report.causes()).extracting(Finding::message).containsExactly("a");
    assertThat(report.causes().get(0).remedy()).isNotNull();
    assertThat(report.symptomsOf(report.causes().get(0)))
        .hasSize(2)
        .allMatch(f -> f.remedy() == null);
  }

  @Test
  void theEarlierOfTwoRulesGetsTheSymptom() {
    ClusterReport report =
        FlagRule.examine(
            CLUSTER, error("b").explaining("c"), error("a").explaining("c"), error("c"));

    assertThat(report.causes())
        .extracting(Finding::message, cause -> report.symptomsOf(cause).size())
        .containsExactly(tuple("a", 0), tuple("b", 1));
  }

  @Test
  void problemsThatExplainEachOtherOrThemselvesStillHaveACause() {
    ClusterReport report =
        FlagRule.examine(
            CLUSTER,
            error("a").explaining("a", "b"),
            error("b").explaining("c"),
            error("c").explaining("a"));

    assertThat(report.causes()).extracting(Finding::message).containsExactly("a");
  }
}
