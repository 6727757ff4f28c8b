package io.hcpreconciler.apply;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.model.Api;
import io.hcpreconciler.model.ClusterReport;
import io.hcpreconciler.model.Finding;
import io.hcpreconciler.model.ObjectRef;
import io.hcpreconciler.model.Remedy;
import io.hcpreconciler.model.Severity;
import io.hcpreconciler.model.Step;
import io.hcpreconciler.model.Unchecked;
import io.hcpreconciler.store.Treatment;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartTest {
  private static final Finding WAITING =
      new Finding(
          "00000000000b",
          "recovery/pod-waiting",
          Severity.ERROR,
          new ObjectRef(Api.MANAGEMENT, "apps/v1", "Deployment", "cp", "ingress-operator"),
          null,
          "it waits",
          List.of(),
          List.of(),
          Cases.STUCK.fingerprint(),
          null,
          null);

  @ParameterizedTest
  @CsvSource({"CURED, false, 0", "CURED, true, 1", "NOT_CURED, false, 2"})
  void whatIsNotCuredStillCountsAlthoughTheRulesAreSilentOnNewPods(
      Remedy.Outcome outcome, boolean lingers, int errors) {
    Chart chart = new Chart(Cases.report(), List.of());

    chart.record(
        Cases.intake(Cases.STUCK, WAITING),
        new Treatment.Ending(
            outcome, "", false, lingers ? List.of(WAITING.fingerprint()) : List.of()));

    assertThat(chart.report().findings()).hasSize(2);
    assertThat(chart.report().count(Severity.ERROR)).isEqualTo(errors);
  }

  @Test
  void aFaultThatHasComeBackIsNotReportedAsCured() {
    Chart chart = new Chart(Cases.report(Cases.STUCK), List.of());

    chart.record(Cases.intake(Cases.STUCK), Treatment.Ending.of(Remedy.Outcome.CURED, ""));

    assertThat(chart.report().count(Severity.ERROR)).isOne();
    assertThat(chart.waiting()).isEmpty();
  }

  @Test
  void aReviewedFindingThatIsGoneKeepsNoneOfItsStepsAndIsAnErrorOnlyIfNobodyCouldLook() {
    Finding reviewed =
        Cases.finding(
            "00000000000c",
            Cases.DEPLOYMENT,
            new Step.Patch(Cases.DEPLOYMENT, "../elsewhere.json", List.of()));
    Chart chart = new Chart(Cases.report(), List.of());

    chart.refuse(reviewed, Refusal.stale("gone"));

    assertThat(chart.report().findings())
        .singleElement()
        .matches(finding -> Steps.of(finding).isEmpty() && finding.severity() == Severity.INFO);
    chart.update(
        Cases.report(
            ClusterReport.Status.INCOMPLETE, List.of(new Unchecked(reviewed.rule(), "no answer"))));
    assertThat(chart.report().count(Severity.ERROR)).isOne();
  }

  @Test
  void fleetWideFindingsSurviveReadingTheClusterAgain() {
    Chart chart = new Chart(Cases.report(Cases.STUCK), List.of(Cases.STUCK));

    chart.update(Cases.report());

    assertThat(chart.report().findings()).containsExactly(Cases.STUCK);
  }
}
