package io.hcpreconciler.history;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.KnownHubs;
import io.hcpreconciler.store.OpenFindings;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.store.Runs;
import io.hcpreconciler.store.StoredRun;
import io.hcpreconciler.store.TrackedFinding;
import io.hcpreconciler.support.BadInput;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code history} shows: every run and the open findings, or one run. */
public record History(String apiVersion, List<Run> runs, @Nullable List<Open> openFindings) {
  public static final History EMPTY = new History(Report.API_VERSION, List.of(), List.of());

  /** A run, with what it wrote. */
  record Run(
      long id,
      String command,
      @Nullable String shard,
      StoredRun.Status status,
      Instant startedAt,
      @Nullable Instant finishedAt,
      boolean resumed,
      Report.Summary summary,
      List<Entry> changes) {}

  /**
   * One write.
   *
   * @param outcome of the remedy that it was a step of, once that is known
   */
  record Entry(
      Instant at,
      String cluster,
      @Nullable String management,
      @Nullable String hub,
      String rule,
      Change.Purpose purpose,
      String action,
      ObjectRef object,
      String uid,
      List<Change.Field> fields,
      Change.State state,
      Remedy.@Nullable Outcome outcome,
      @Nullable String reason) {}

  /** A finding that the last run to look still saw. */
  record Open(
      String cluster,
      @Nullable String management,
      @Nullable String hub,
      String fingerprint,
      String rule,
      Severity severity,
      String message,
      boolean symptom,
      boolean givenUp,
      Instant since,
      Instant lastSeen) {}

  public static History of(Database database) {
    Map<String, String> hubs = KnownHubs.readOnly(database).names();
    return new History(
        Report.API_VERSION,
        new Runs(database)
            .all().stream().map(run -> run(run, new Journal(database), hubs)).toList(),
        new OpenFindings(database).all().stream().map(each -> open(each, hubs)).toList());
  }

  public static History of(Database database, long id) {
    StoredRun run = new Runs(database).find(id).orElseThrow(() -> unknown(id));
    return new History(
        Report.API_VERSION,
        List.of(run(run, new Journal(database), KnownHubs.readOnly(database).names())),
        null);
  }

  public static BadInput unknown(long run) {
    return new BadInput(
        "there is no run " + run + " in this state; `hcp-reconciler history` lists them");
  }

  static Run run(StoredRun run, Journal journal, Map<String, String> hubs) {
    List<Change> changes = journal.changesIn(run.id());
    Map<Long, RemedyAttempt.Ending> endings = new HashMap<>();
    for (RemedyAttempt attempt :
        changes.isEmpty() ? List.<RemedyAttempt>of() : journal.attemptsIn(run.id())) {
      if (attempt.ending() != null) {
        endings.put(attempt.id(), attempt.ending());
      }
    }
    return new Run(
        run.id(),
        run.command(),
        run.shard(),
        run.status(),
        run.startedAt(),
        run.finishedAt(),
        run.resumed(),
        run.summary(),
        changes.stream()
            .map(
                change ->
                    entry(
                        change,
                        hubs,
                        change.counts() && change.purpose() == Change.Purpose.REMEDY
                            ? endings.get(change.attempt())
                            : null))
            .toList());
  }

  private static Entry entry(
      Change change, Map<String, String> hubs, RemedyAttempt.@Nullable Ending ending) {
    Change.Intent intent = change.intent();
    return new Entry(
        intent.at().truncatedTo(ChronoUnit.SECONDS),
        intent.cluster().name(),
        intent.cluster().management(),
        hubs.get(intent.cluster().management()),
        intent.rule(),
        intent.purpose(),
        change.step().verb(),
        change.step().object(),
        intent.write().uid(),
        intent.write().fields(),
        change.state(),
        ending == null ? null : ending.outcome(),
        ending == null ? null : ending.reason());
  }

  private static Open open(TrackedFinding open, Map<String, String> hubs) {
    Notice finding = open.finding();
    return new Open(
        finding.cluster(),
        finding.management(),
        hubs.get(finding.management()),
        finding.fingerprint(),
        finding.rule(),
        finding.severity(),
        finding.message(),
        open.symptom(),
        open.givenUp(),
        open.since(),
        open.lastSeen());
  }
}
