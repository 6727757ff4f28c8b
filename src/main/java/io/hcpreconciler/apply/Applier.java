package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.ChangeBudget;
import io.hcpreconciler.apply.rails.LeaseHolder;
import io.hcpreconciler.apply.rails.Waves;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.store.Results;
import io.hcpreconciler.store.StoredRun;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Carries out the remedies of one run's findings, and saves each with its outcome.
 *
 * <p>For the fleet, here and in {@link Waves}:
 *
 * <ol>
 *   <li>Read again each cluster whose result is old, or that a killed run has written to.
 *   <li>Refuse what the {@link Permission} does not cover. That needs no request.
 *   <li>Give each cluster that is left a turn: interrupted ones first, then by fewest attempts.
 *   <li>Try each rule's remedy on one cluster at a time until it has cured one, and then in waves.
 *   <li>Stop when too many in a row are not cured.
 *   <li>Read every cure again.
 * </ol>
 *
 * <p>For one cluster, in {@link ClusterTurn}: finish what a killed run left ({@link
 * CrashRecovery}), then take each remedy, worst first, until one does not cure:
 *
 * <ol>
 *   <li>Read the cluster again, and confirm the finding ({@link Admission}).
 *   <li>Pass the gate, the attempt limit and the budget.
 *   <li>Have the server dry-run every step.
 *   <li>Take the Lease, and count the attempt on it ({@link RemedyExecution}).
 *   <li>Stage by stage ({@link Stages}): guard each step, journal the intent, and send it once
 *       ({@link Writer}).
 *   <li>Watch until the replicas have stayed ready ({@link Hold}) and the rules, seeing all they
 *       need, find nothing.
 *   <li>Roll back a patch that left things worse ({@link Verification}). Leave an Event, and record
 *       the outcome.
 * </ol>
 *
 * @param outlines every cluster, for the findings that come from comparing them
 */
public record Applier(
    ApplyIo io,
    Supplier<List<Cluster>> outlines,
    Rulebook rulebook,
    Rails rails,
    Permission permission) {
  private static final Duration FRESH_FOR = Duration.ofMinutes(5);
  private static final int READERS = 16;

  public void run(Database database, StoredRun run, Results results) {
    Journal journal = new Journal(database);
    ApplyContext context =
        new ApplyContext(io, rulebook, rails, journal, run.id(), LeaseHolder.ofThisProcess());
    ChangeBudget budget = new ChangeBudget(context);
    Waves waves = new Waves(rails);
    UnaryOperator<ClusterReport> fleetWide = rulebook.examineFleet(outlines.get());

    Map<ClusterId, Map<String, Boolean>> earlier = new LinkedHashMap<>();
    List<RemedyAttempt> ended =
        journal.attemptsIn(run.id()).stream()
            .filter(each -> each.hasWritten() && each.ending() != null)
            .toList();
    for (RemedyAttempt each : ended) {
      earlier
          .computeIfAbsent(each.intake().cluster(), id -> new HashMap<>())
          .put(
              each.intake().finding().allowName(),
              Objects.requireNonNull(each.ending()).outcome() == Remedy.Outcome.CURED);
    }
    earlier.values().forEach(waves::recall);

    Set<ClusterId> unfinished =
        journal.unfinished().stream()
            .map(each -> each.intake().cluster())
            .collect(Collectors.toSet());
    List<ClusterTurn> interrupted = new ArrayList<>();
    List<ClusterTurn> due = new ArrayList<>();
    Map<ClusterId, ClusterTurn> turns = new HashMap<>();
    List<ClusterReport> stored = results.all();
    Set<ClusterReport> unchanged = new HashSet<>(stored);
    Map<ClusterId, Cluster> snapshots = new ConcurrentHashMap<>();
    for (ClusterReport planned : refresh(stored, earlier.keySet(), snapshots)) {
      Outcomes outcomes = new Outcomes(planned, fleetWide);
      ended.stream()
          .filter(each -> each.intake().cluster().equals(planned.clusterId()))
          .forEach(each -> outcomes.record(each.intake(), Objects.requireNonNull(each.ending())));
      Optional.ofNullable(snapshots.get(planned.clusterId())).ifPresent(outcomes::saw);
      ClusterTurn turn =
          new ClusterTurn(
              context, permission.on(planned), budget, outcomes, run.resumed(), waves::isProven);
      turns.put(planned.clusterId(), turn);
      if (unfinished.contains(planned.clusterId())) {
        interrupted.add(turn);
      } else if (turn.refuseUnpermitted()) {
        due.add(turn);
      } else if (!unchanged.contains(turn.report())) {
        results.save(turn.report());
      }
    }
    Map<ClusterTurn, Integer> attempts =
        due.stream()
            .collect(Collectors.toMap(turn -> turn, turn -> due.size() == 1 ? 0 : turn.attempts()));
    due.sort(Comparator.comparing(attempts::get));

    List<ClusterTurn> left =
        waves.run(
            Stream.concat(interrupted.stream(), due.stream()).toList(),
            ClusterTurn::rules,
            (turn, mayTry) -> {
              Map<String, Boolean> cured = turn.run(mayTry);
              results.save(turn.report());
              return cured;
            });
    String stop =
        "the run stopped after "
            + rails.maxFailures()
            + " clusters in a row were not cured (--max-failures)";
    if (!left.isEmpty()) {
      io.notes().accept(stop);
    }
    for (ClusterTurn turn : left) {
      turn.turnAway(Refusal.blocked(stop));
      results.save(turn.report());
    }
    for (RemedyAttempt each : journal.attemptsIn(run.id())) {
      ClusterTurn turn = turns.get(each.intake().cluster());
      if (turn != null
          && each.ending() != null
          && each.ending().outcome() == Remedy.Outcome.CURED
          && turn.confirm(each)) {
        results.save(turn.report());
      }
    }
  }

  /**
   * @param snapshots takes those of the clusters that were written to
   */
  private List<ClusterReport> refresh(
      List<ClusterReport> results, Set<ClusterId> written, Map<ClusterId, Cluster> snapshots) {
    Consumer<Cluster> keep =
        cluster -> {
          if (written.contains(cluster.id())) {
            snapshots.put(cluster.id(), cluster);
          }
        };
    Instant now = io.clock().instant();
    ExecutorService readers = Executors.newFixedThreadPool(READERS);
    try {
      List<CompletableFuture<ClusterReport>> fresh = new ArrayList<>();
      for (ClusterReport result : results) {
        boolean outdated =
            result.readAt().plus(FRESH_FOR).isBefore(now)
                || written.contains(result.clusterId())
                || result.findings().stream()
                    .anyMatch(f -> f.remedy() != null && f.remedy().outcome() != null);
        fresh.add(
            outdated
                ? CompletableFuture.supplyAsync(() -> reread(result.clusterId(), keep), readers)
                : CompletableFuture.completedFuture(result));
      }
      return fresh.stream().map(CompletableFuture::join).toList();
    } finally {
      readers.shutdownNow();
    }
  }

  private ClusterReport reread(ClusterId id, Consumer<Cluster> observer) {
    try (ClusterApi api = io.clusters().apply(id)) {
      Cluster cluster = api.snapshot();
      observer.accept(cluster);
      return rulebook.examine(cluster, io.clock().instant());
    }
  }
}
