package io.hcpreconciler.report.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.SinceLastRun;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.report.SampleReports;
import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

class TriageTest {
  /** Three clusters are down with a lost node, and the first has a pinned router too. */
  private static final Report LOST_NODE = SampleReports.lostNode(3, "");

  private static final Predicate<Finding> SHARED = finding -> finding.shared() != null;

  @ParameterizedTest
  @CsvSource({
    "DOWN,        false, 1 cluster down",
    "DOWN,        true,  1 cluster down",
    "DEGRADED,    false, 1 cluster degraded",
    "HEALTHY,     true,  1 cluster not read",
    "PROGRESSING, true,  1 cluster not read",
    "UNKNOWN,     false, 1 cluster of unknown health",
    "PROGRESSING, false, 1 cluster progressing",
    "HEALTHY,     false, 1 cluster healthy"
  })
  void theHeadlineSaysHealthyOnlyOfWhatWasSeenSo(Health health, boolean failed, String headline) {
    Report report = SampleReports.only(health, List.of(), List.of());
    ClusterReport cluster = report.clusters().get(0);
    ClusterReport read = failed ? cluster.incomplete(new Unchecked("a/b", "no answer")) : cluster;

    assertThat(new Triage(report.withClusters(List.of(read))).headline()).isEqualTo(headline);
  }

  @Test
  void aLostHubIsTheHeadlineThoughEveryClusterThatWasReadIsHealthy() {
    Report healthy = SampleReports.only(Health.HEALTHY, List.of(), List.of());
    Unread hub = new Unread("context east", null, "no answer", "east", "https://east");

    assertThat(
            new Triage(Report.of(healthy.run(), healthy.clusters(), List.of(hub), List.of(), 0))
                .headline())
        .isEqualTo("1 hub not read");
  }

  @Test
  void anIncidentIsTheOneEntryOfTheClustersThatItTakesDown() {
    assertThat(entries(changed(SHARED, finding -> finding.put("outage", true))))
        .containsExactly("down Incident in 3 clusters");
  }

  @Test
  void aClusterThatIsDownForACauseOfItsOwnHasItsOwnEntry() {
    assertThat(entries(changed(SHARED.negate(), finding -> finding.put("outage", true))))
        .containsExactly("down Incident in 3 clusters", "down a/c0");
  }

  @Test
  void aSharedWarningNeitherLeadsNorHidesWhatIsDown() {
    assertThat(entries(changed(SHARED, finding -> finding.put("severity", "warning"))))
        .containsExactly("down a/c0", "down a/c1", "down a/c2", "warning Incident in 3 clusters");
  }

  @Test
  void aNewIncidentIsOnePieceOfNewsAndSoIsANewSymptomOfAnOldCause() {
    List<String> all =
        LOST_NODE.clusters().stream()
            .flatMap(cluster -> cluster.findings().stream())
            .map(Finding::fingerprint)
            .toList();

    assertThat(news(all)).containsExactly("Management node hub-1 is gone", "2 routers are pinned");
    assertThat(news(List.of(all.get(all.size() - 1)))).containsExactly("waiter 6");
  }

  @Test
  void theSymptomThatIsTheOutageStandsBesideItsCauseAndLeadsTheChain() {
    Report report =
        changed(SHARED.or(each -> each.message().equals("waiter 6")), f -> f.put("outage", true));

    assertThat(SampleReports.written(Format.HTML, report))
        .containsSubsequence(
            "<span class=\"outage\">waiter 6<", "It causes", ">outage</span> waiter 6", "waiter 1")
        .doesNotContainPattern(">symptom</span> waiter 6");
  }

  @ParameterizedTest
  @CsvSource({"15, false", "16, true"})
  void aHubThatWasReadLongBeforeTheReportsTimeIsNamed(int minutes, boolean isNamed) {
    Report healthy = SampleReports.only(Health.HEALTHY, List.of(), List.of());
    ObjectNode json = Json.mapper().valueToTree(healthy);
    json.withObject("/clusters/0")
        .put("hub", "east")
        .put("readAt", healthy.run().finishedAt().minusSeconds(60L * minutes).toString());
    String page = SampleReports.written(Format.HTML, Json.mapper().treeToValue(json, Report.class));

    assertThat(page.contains("were read much earlier: east at ")).isEqualTo(isNamed);
  }

  private static Stream<String> news(List<String> found) {
    return new Triage(LOST_NODE.withSinceLastRun(new SinceLastRun(Instant.EPOCH, found, List.of())))
        .arrivals().stream().map(Triage.Arrival::message);
  }

  private static Stream<String> entries(Report report) {
    Triage triage = new Triage(report);
    return Stream.of(Urgency.values())
        .flatMap(urgency -> triage.entries(urgency).stream())
        .map(entry -> entry.urgency().kebab() + " " + entry.name());
  }

  private static Report changed(Predicate<Finding> which, Consumer<ObjectNode> change) {
    return LOST_NODE.withClusters(
        LOST_NODE.clusters().stream()
            .map(
                cluster ->
                    cluster.withFindings(
                        cluster.findings().stream()
                            .map(each -> which.test(each) ? changed(each, change) : each)
                            .toList()))
            .toList());
  }

  private static Finding changed(Finding finding, Consumer<ObjectNode> change) {
    ObjectNode json = Json.mapper().valueToTree(finding);
    change.accept(json);
    return Json.mapper().treeToValue(json, Finding.class);
  }
}
