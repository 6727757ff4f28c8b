package io.hcpreconciler.report.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.finding.Alert;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.report.SampleReports;
import io.hcpreconciler.support.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlertTextTest {
  @Test
  void anAlertSaysTheCauseItsSymptomsTheRemedyAndWhereToReadMore() {
    Alert alert = only(SampleReports.lostNode(1, ""), "recovery/node-lost");

    assertThat(alert.annotations())
        .containsEntry("summary", "a/c0 is down: 3 pods are stranded")
        .containsEntry("remedy", "Bring the node back")
        .containsEntry("instructions", "Power it on")
        .containsEntry("command", "hcp-reconciler explain a/c0");
    assertThat(alert.annotations().get("description"))
        .contains("Last seen at noon", "Causes: waiter 1");
    assertThat(Path.of(alert.annotations().get("runbook_url"))).isNotEmptyFile();
  }

  @Test
  void anIncidentNamesItsClustersInTheTextAndNoneOfThemInALabel() {
    Alert alert = only(SampleReports.lostNode(3, ""), "recovery/node-lost");

    assertThat(alert.annotations().get("summary"))
        .isEqualTo("Management node hub-1 is gone, which hits 3 clusters: a/c0, a/c1 and a/c2");
    assertThat(alert.labels()).containsEntry("alertname", "HcpIncident");
    assertThat(alert.labels().values()).noneMatch(value -> value.startsWith("a/c"));
  }

  @Test
  void textFromAClusterCallsNobodyAndHidesNoLink() {
    String hostile = SampleReports.HOSTILE + " <https://a.example|here>";

    assertThat(alerts(SampleReports.lostNode(2, hostile)))
        .isNotEmpty()
        .flatMap(alert -> alert.annotations().values())
        .allSatisfy(
            text ->
                assertThat(text)
                    .doesNotContain("@here", "<!channel", "<https:", "\u001b", "\u202e"));
  }

  @ParameterizedTest
  @CsvSource({
    "team,                         team,        team",
    "example.com/cost-center,      cost_center, example.com/cost-center",
    "owner = example.com/severity, owner,       example.com/severity"
  })
  void aChosenLabelGetsANameThatAlertmanagerTakes(String given, String name, String key) {
    assertThat(ChosenLabels.parse(List.of(given)).keys()).isEqualTo(Map.of(name, key));
  }

  @ParameterizedTest
  @ValueSource(strings = {"example.com/severity", "a b=c", "x=", "1st", "a/team,b/team"})
  void aChosenLabelCannotReplaceAnother(String given) {
    assertThatThrownBy(() -> ChosenLabels.parse(List.of(given.split(",", -1))))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("give it a name of its own");
  }

  private static Alert only(Report report, String rule) {
    List<Alert> alerts =
        alerts(report).stream().filter(each -> each.labels().get("rule").equals(rule)).toList();
    assertThat(alerts).hasSize(1);
    return alerts.get(0);
  }

  private static List<Alert> alerts(Report report) {
    AlertText text =
        new AlertText(ChosenLabels.parse(List.of()), "docs/rules", any -> Optional.empty());
    return new Alerts(List.of(), AlertRuns.START).raise(report, text).all();
  }
}
