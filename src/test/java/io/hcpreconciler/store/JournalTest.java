package io.hcpreconciler.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Snapshots;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  private static final Instant NOW = Snapshots.NOW;
  private static final ClusterId CLUSTER = Snapshots.hosted().id();
  private static final ObjectRef OBJECT =
      new ObjectRef(Api.GUEST, "operator.openshift.io/v1", "IngressController", "ns", "default");
  private static final Step STEP = new Step.Patch(OBJECT, "", List.of(PatchOp.remove("/spec/a")));
  private static final Change.Intent INTENT =
      new Change.Intent(
          CLUSTER,
          "a/rule",
          Change.Purpose.REMEDY,
          new Change.Write(
              STEP,
              "uid",
              3,
              List.of(new Change.Field("/spec/a", Snapshots.json("{b: [1]}"), null))),
          NOW);
  private static final RemedyAttempt.Intake INTAKE =
      new RemedyAttempt.Intake(
          CLUSTER,
          "uid-1",
          new Finding(
              "f",
              "a/rule",
              Severity.ERROR,
              OBJECT,
              null,
              "wrong",
              List.of(),
              List.of(),
              null,
              null,
              new Remedy(
                  Remedy.Mode.REVIEW,
                  "Mend it",
                  null,
                  null,
                  List.of(),
                  List.of(),
                  List.of(STEP),
                  null,
                  null,
                  null,
                  false,
                  false,
                  null,
                  null,
                  List.of()),
              null),
          List.of(),
          Map.of("routers", 1),
          List.of(NOW),
          null,
          List.of());
  private static final RemedyAttempt.Ending CURED =
      RemedyAttempt.Ending.of(Remedy.Outcome.CURED, "well");

  private final Database database = Database.temporary();
  private final Journal journal = new Journal(database);
  private final Runs runs = new Runs(database);

  @AfterEach
  void close() {
    database.close();
  }

  @Test
  void aRunCountsTheWritesThatHappenedOrMayHave() {
    long run = begin("a", NOW);
    RemedyAttempt attempt = journal.open(run, INTAKE, 9).orElseThrow();
    Change refused = journal.intend(run, attempt.id(), INTENT);
    journal.intend(run, attempt.id(), INTENT);

    journal.settle(refused, Change.State.NOT_MADE);
    journal.settle(refused, Change.State.NOT_MADE);

    assertThat(runs.find(run).orElseThrow().summary().changes()).isOne();
    assertThat(attempt.intake()).isEqualTo(INTAKE);
    assertThat(journal.changesIn(run))
        .extracting(Change::state, Change::intent)
        .containsExactly(
            tuple(Change.State.NOT_MADE, INTENT), tuple(Change.State.INTENDED, INTENT));
  }

  @Test
  void runsThatOverlapShareOneBudgetAndALaterOneHasItsOwn() {
    List<Long> shards = List.of(begin("0/2", NOW), begin("1/2", NOW.plusSeconds(1)));

    List<RemedyAttempt> opened =
        IntStream.range(0, 40)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> journal.open(shards.get(i % 2), INTAKE, 7),
                        work -> new Thread(work).start()))
            .toList()
            .stream()
            .flatMap(future -> future.join().stream())
            .toList();

    assertThat(opened).hasSize(7);
    journal.end(
        opened.get(0).id(),
        opened.get(0).run(),
        RemedyAttempt.Ending.of(Remedy.Outcome.STALE, "nothing was written"));
    shards.forEach(shard -> finish(shard, NOW.plusSeconds(60)));
    assertThat(journal.spent(shards.get(1))).isEqualTo(6);
    assertThat(journal.spent(begin("0/2", NOW.plusSeconds(61)))).isZero();
  }

  @Test
  void aRunWithAWriteInDoubtIsNeverPruned() {
    long killed = begin("killed", NOW);
    RemedyAttempt attempt = journal.open(killed, INTAKE, 9).orElseThrow();
    Change inDoubt = journal.intend(killed, attempt.id(), INTENT);
    Instant later = NOW.plus(Duration.ofDays(90));
    long next = begin("other options", later);
    RemedyAttempt other = journal.open(next, INTAKE, 9).orElseThrow();
    journal.settle(journal.intend(next, other.id(), INTENT), Change.State.MADE);
    journal.end(other.id(), next, CURED);

    Retention.prune(database, 1, later);
    assertThat(journal.unfinished()).extracting(RemedyAttempt::id).containsExactly(attempt.id());

    journal.settle(inDoubt, Change.State.MADE);
    journal.end(attempt.id(), next, CURED);
    Retention.prune(database, 1, later);
    assertThat(runs.find(killed)).isEmpty();
    assertThat(journal.changesIn(killed)).isEmpty();
  }

  @Test
  void aMigrationThatWasKilledCanRunAgain(@TempDir Path folder) {
    try (Database first = Database.open(folder.toString())) {
      first.jdbc().sql("DELETE FROM schema_versions WHERE version >= 2").update();
    }
    try (Database again = Database.open(folder.toString())) {
      assertThat(again.jdbc().sql("SELECT id FROM budget_lock").query().listOfRows()).hasSize(1);
    }
  }

  private long begin(String inputs, Instant at) {
    return runs.begin("apply", inputs, null, at, Duration.ofHours(1)).id();
  }

  private void finish(long run, Instant at) {
    runs.finish(
        Report.of(
            new Report.Run(run, false, "apply", "test", NOW, at, null),
            List.of(),
            List.of(),
            List.of(),
            0));
  }
}
