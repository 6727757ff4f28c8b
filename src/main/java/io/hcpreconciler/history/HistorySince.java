package io.hcpreconciler.history;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.ClosedFinding;
import io.hcpreconciler.store.ClosedFindings;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.KnownHubs;
import io.hcpreconciler.store.OpenFindings;
import io.hcpreconciler.store.Runs;
import io.hcpreconciler.store.StoredRun;
import io.hcpreconciler.store.TrackedFinding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code history --since} shows.
 *
 * @param lastRunAt when the newest run finished
 * @param unrecordedUntil if the period begins too early: what closed up to then is missing
 * @param appeared first seen in the period, whatever became of them
 * @param closed in the period, but not by a cure
 * @param stillOpen from before the period
 */
public record HistorySince(
    String apiVersion,
    Instant since,
    @Nullable Instant lastRunAt,
    @Nullable Instant unrecordedUntil,
    List<Occurrence> appeared,
    List<Occurrence> cured,
    List<Occurrence> closed,
    List<Occurrence> stillOpen,
    List<Recurrence> recurring,
    List<Written> changes) {
  /** A write, and the run that sent it. */
  record Written(long run, History.Entry change) {}

  private record ClusterRule(String clusterKey, String rule) {}

  public static HistorySince empty(Instant since) {
    return new HistorySince(
        Report.API_VERSION,
        since,
        null,
        null,
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of(),
        List.of());
  }

  public static HistorySince of(Database database, Instant since) {
    Map<String, String> hubs = KnownHubs.readOnly(database).names();
    ClosedFindings closed = new ClosedFindings(database);
    Map<ClusterRule, List<Occurrence>> groups = new HashMap<>();
    // Under the lock, so that a finding which a run is closing is in one table or the other.
    database.exclusively(
        () -> {
          for (ClosedFinding each : closed.sinceAndLastBefore(since)) {
            add(groups, each.clusterKey(), Occurrence.of(each, hubs));
          }
          for (TrackedFinding each : new OpenFindings(database).all()) {
            if (each.isFault()) {
              add(groups, each.clusterKey(), Occurrence.of(each, hubs));
            }
          }
        });
    List<Occurrence> all = groups.values().stream().flatMap(List::stream).toList();
    List<StoredRun> runs = new Runs(database).all();
    Predicate<Occurrence> began = each -> !each.since().isBefore(since);
    Predicate<Occurrence> ended = each -> each.reason() != null && !each.until().isBefore(since);
    return new HistorySince(
        Report.API_VERSION,
        since,
        runs.stream()
            .flatMap(run -> Stream.ofNullable(run.finishedAt()))
            .max(Comparator.naturalOrder())
            .orElse(null),
        closed.unrecordedUntil().filter(until -> !until.isBefore(since)).orElse(null),
        select(all, began, Occurrence::since),
        select(all, ended.and(Occurrence::wasCured), Occurrence::until),
        select(all, ended.and(each -> !each.wasCured()), Occurrence::until),
        select(all, began.negate().and(each -> each.reason() == null), Occurrence::since),
        groups.values().stream()
            .flatMap(group -> Recurrence.among(group, since).stream())
            .sorted(
                Comparator.comparingInt(Recurrence::times)
                    .reversed()
                    .thenComparing(Recurrence::cluster)
                    .thenComparing(Recurrence::rule))
            .toList(),
        changes(runs, new Journal(database), hubs, since));
  }

  private static void add(
      Map<ClusterRule, List<Occurrence>> groups, String clusterKey, Occurrence occurrence) {
    groups
        .computeIfAbsent(new ClusterRule(clusterKey, occurrence.rule()), any -> new ArrayList<>())
        .add(occurrence);
  }

  private static List<Occurrence> select(
      List<Occurrence> all, Predicate<Occurrence> wanted, Function<Occurrence, Instant> time) {
    return all.stream()
        .filter(wanted)
        .sorted(
            Comparator.comparing(time)
                .thenComparing(Occurrence::cluster)
                .thenComparing(Occurrence::fingerprint))
        .toList();
  }

  private static List<Written> changes(
      List<StoredRun> runs, Journal journal, Map<String, String> hubs, Instant since) {
    return runs.stream()
        .filter(run -> run.summary().changes() > 0)
        .sorted(Comparator.comparing(StoredRun::id))
        .flatMap(
            run ->
                History.run(run, journal, hubs).changes().stream()
                    .map(change -> new Written(run.id(), change)))
        .filter(
            each ->
                each.change().state() != Change.State.NOT_MADE
                    && !each.change().at().isBefore(since))
        .sorted(Comparator.comparing(each -> each.change().at()))
        .toList();
  }
}
