package io.hcpreconciler.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.support.BadInput;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
  private static final Instant NOW = Snapshots.NOW;
  private static final Duration HOUR = Duration.ofHours(1);
  private static final String RULE = "recovery/pod-stuck";

  @TempDir Path folder;

  @Test
  void aDatabaseFromANewerReleaseIsRefused() {
    try (Database database = Database.open(folder.toString())) {
      database.jdbc().sql("INSERT INTO schema_versions VALUES (999)").update();
    }
    assertThatThrownBy(() -> Database.open(folder.toString()))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("newer release");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE FROM schema_versions",
        "DELETE FROM schema_versions WHERE version > 4; DROP TABLE hcp_closed_horizon",
        "DROP TABLE schema_versions, results, outbox",
        "DELETE FROM schema_versions WHERE version > 2; DROP TABLE hcp_batch_job_execution_context",
        "DELETE FROM schema_versions WHERE version > 3; ALTER TABLE open_findings DROP COLUMN due"
      })
  void aMigrationThatWasKilledRunsAgainAndLosesNothing(String notYetDone) {
    try (Database database = Database.open(folder.toString())) {
      new Runs(database).begin("plan", "a", null, NOW, HOUR);
      database.jdbc().sql(notYetDone).update();
    }
    try (Database database = Database.open(folder.toString())) {
      assertThat(new Runs(database).all()).hasSize(1);
      assertThat(new OpenFindings(database).all()).isEmpty();
      assertThat(
              database
                  .jdbc()
                  .sql("SELECT * FROM hcp_batch_job_execution_context")
                  .query()
                  .listOfRows())
          .isEmpty();
    }
  }

  @Test
  void anotherApplicationsFileIsRefused() throws SQLException {
    try (Connection other = DriverManager.getConnection("jdbc:h2:" + folder.resolve("state"));
        Statement sql = other.createStatement()) {
      sql.execute("CREATE TABLE runs (id INT, status VARCHAR)");
    }
    assertThatThrownBy(() -> Database.open(folder.toString()))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("not ours", ": runs.", "another folder");
  }

  @ParameterizedTest
  @CsvSource({
    "PT1H, PT23H, RUNNING",
    "PT1H, PT25H, ABANDONED",
    "P7D, P6D, RUNNING",
    "P7D, P8D, ABANDONED"
  })
  void anInterruptedRunIsKeptForADayOrAsLongAsItAsked(
      Duration resumeWithin, Duration later, StoredRun.Status status) {
    try (Database database = Database.temporary()) {
      Runs runs = new Runs(database);
      long id = runs.begin("plan", "a", null, NOW, resumeWithin).id();

      Retention.prune(database, 1, NOW.plus(later));

      assertThat(runs.find(id).orElseThrow().status()).isEqualTo(status);
    }
  }

  @Test
  void aRunThatIsResumedAtTheLastMomentIsNotAbandonedWhileItRuns() {
    try (Database database = Database.temporary()) {
      Runs runs = new Runs(database);
      Duration week = Duration.ofDays(7);
      runs.begin("plan", "a", null, NOW, week);
      runs.begin("plan", "a", null, NOW.plus(week).minusSeconds(1), week);

      Retention.prune(database, 1, NOW.plus(week).plus(HOUR));

      assertThat(runs.all())
          .extracting(StoredRun::status)
          .containsExactly(StoredRun.Status.RUNNING);
    }
  }

  @Test
  void retentionKeepsTheNewestRunsAndThoseThatChangedSomething() {
    try (Database database = Database.temporary()) {
      Runs runs = new Runs(database);
      for (int i = 1; i <= 6; i++) {
        long id = runs.begin("plan", "a", null, NOW, HOUR).id();
        new Results(database, id).save(cluster(List.of(), List.of()));
        runs.finish(report(id, NOW, List.of()));
      }
      database.jdbc().sql("UPDATE runs SET changes = 1 WHERE id <= 3").update();
      Retention.prune(database, 2, NOW);

      assertThat(runs.all()).extracting(StoredRun::id).containsExactly(6L, 5L, 3L, 2L);
      assertThat(new Results(database, 4).all()).isEmpty();
    }
  }

  @Test
  void aResumedRunStillKnowsWhatWasReadOfEachCluster() {
    try (Database database = Database.temporary()) {
      long run = new Runs(database).begin("plan", "same", null, NOW, HOUR).id();
      Cluster cluster = TestCluster.manifest().workers(1).cluster();
      Results killed = new Results(database, run);
      killed.noteInputs(cluster);
      killed.save(TestCluster.RULES.examine(cluster, NOW));
      Results killedAgain = new Results(database, run);
      killedAgain.save(killedAgain.all().get(0));

      Results resumed = new Results(database, run);

      assertThat(resumed.all()).isEqualTo(killed.all());
      assertThat(resumed.inputs())
          .containsEntry(cluster.id(), Set.of(Input.HOSTED_CLUSTER, Input.NODES));
    }
  }

  @Test
  void aFindingIsNewOnceAndCuredOnlyWhenItsRuleHasLooked() {
    try (Database database = Database.temporary()) {
      OpenFindings open = new OpenFindings(database);
      Finding cause = finding("aaa", null);
      List<Finding> incident = List.of(cause, finding("bbb", "aaa"));
      Finding givenUp =
          cause.withRemedy(
              Remedy.manual("", List.of()).withOutcome(Remedy.Outcome.BLOCKED, "", true));

      assertThat(events(open, NOW, cluster(incident, List.of()))).containsExactly("new aaa");
      assertThat(events(open, NOW.plus(HOUR), cluster(incident, List.of()))).isEmpty();
      assertThat(
              events(
                  open,
                  NOW.plus(HOUR),
                  cluster(List.of(), List.of(new Unchecked(RULE, "no answer")))))
          .isEmpty();
      assertThat(open.all()).extracting(TrackedFinding::since).containsExactly(NOW, NOW);
      assertThat(events(open, NOW.plus(HOUR), cluster(List.of(givenUp), List.of())))
          .containsExactly("given-up aaa");
      assertThat(events(open, NOW.plus(HOUR), cluster(List.of(givenUp), List.of()))).isEmpty();
      assertThat(events(open, NOW.plus(HOUR), cluster(List.of(), List.of())))
          .containsExactly("cured aaa");
      assertThat(open.all()).isEmpty();
    }
  }

  private static List<String> events(OpenFindings open, Instant at, ClusterReport cluster) {
    return Sighted.update(open, report(1, at, List.of(cluster)), true).stream()
        .map(notice -> notice.event().kebab() + " " + notice.fingerprint())
        .toList();
  }

  private static Finding finding(String fingerprint, String causedBy) {
    return new Finding(
        fingerprint,
        RULE,
        Severity.ERROR,
        new ObjectRef(Api.MANAGEMENT, "v1", "Pod", "a", "b"),
        null,
        "stuck",
        List.of(),
        List.of(),
        causedBy,
        null,
        null,
        null);
  }

  private static ClusterReport cluster(List<Finding> findings, List<Unchecked> unchecked) {
    return new ClusterReport(
        "clusters/a",
        ClusterId.Type.HOSTED,
        null,
        null,
        null,
        null,
        null,
        null,
        Map.of(),
        NOW.plus(HOUR),
        ClusterReport.Status.CLEAN,
        Health.UNKNOWN,
        unchecked,
        findings,
        null);
  }

  private static Report report(long id, Instant at, List<ClusterReport> clusters) {
    return Report.of(
        new Report.Run(id, false, "plan", "1", at, at, null),
        clusters,
        List.of(),
        List.of(RuleInfo.hosted(RULE, "")),
        0);
  }
}
