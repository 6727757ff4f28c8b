package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.ChangeBudget;
import io.hcpreconciler.apply.rails.LeaseHolder;
import io.hcpreconciler.apply.rails.Waves;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.store.Results;
import io.hcpreconciler.store.StoredRun;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Carries out the remedies of one run's findings, and saves each with its outcome. */
public record Applier(
    LiveSource source,
    Rulebook rulebook,
    Rails rails,
    Permission permission,
    Clock clock,
    Consumer<String> notes) {
  private static final Duration FRESH_FOR = Duration.ofMinutes(5);
  private static final int READERS = 16;

  public void run(Database database, StoredRun run, Results results) {
    Journal journal = new Journal(database);
    ApplyContext context =
        new ApplyContext(
            source, rulebook, rails, journal, run.id(), LeaseHolder.ofThisProcess(), clock, notes);
    ChangeBudget budget = new ChangeBudget(context);
    Waves waves = new Waves(rails);
    Map<ClusterId, List<Finding>> fleetWide = rulebook.examineFleet(source.inventory().outlines());
    Map<ClusterId, List<RemedyAttempt>> earlier =
        journal.attemptsIn(run.id()).stream()
            .filter(treatment -> treatment.hasWritten() && treatment.ending() != null)
            .collect(
                Collectors.groupingBy(
                    treatment -> treatment.intake().cluster(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    earlier
        .values()
        .forEach(
            treatments ->
                waves.recall(
                    treatments.stream().allMatch(Applier::cured)
                        ? Waves.Result.CURED
                        : Waves.Result.FAILED));
    Set<ClusterId> unfinished =
        journal.unfinished().stream()
            .map(treatment -> treatment.intake().cluster())
            .collect(Collectors.toSet());

    List<ClusterTurn> interrupted = new ArrayList<>();
    List<ClusterTurn> due = new ArrayList<>();
    List<ClusterReport> stored = results.all();
    Set<ClusterReport> unchanged = new HashSet<>(stored);
    for (ClusterReport planned : refresh(stored, earlier.keySet())) {
      ClusterId id = planned.clusterId();
      Outcomes outcomes = new Outcomes(planned, fleetWide.getOrDefault(id, List.of()));
      earlier
          .getOrDefault(id, List.of())
          .forEach(t -> outcomes.record(t.intake(), Objects.requireNonNull(t.ending())));
      ClusterTurn visit = new ClusterTurn(context, permission, budget, outcomes, run.resumed());
      if (unfinished.contains(id)) {
        interrupted.add(visit);
      } else if (visit.screen()) {
        due.add(visit);
      } else if (!unchanged.contains(outcomes.report())) {
        results.save(outcomes.report());
      }
    }

    Map<ClusterTurn, Integer> attempts =
        due.stream()
            .collect(
                Collectors.toMap(visit -> visit, visit -> due.size() == 1 ? 0 : visit.attempts()));
    due.sort(Comparator.comparing(attempts::get));
    List<ClusterTurn> left =
        waves.run(
            Stream.concat(interrupted.stream(), due.stream()).toList(),
            visit -> {
              Waves.Result result = visit.run();
              results.save(visit.outcomes().report());
              return result;
            });
    String stop =
        "the run stopped after "
            + rails.maxFailures()
            + " clusters in a row were not cured (--max-failures)";
    if (!left.isEmpty()) {
      notes.accept(stop);
    }
    for (ClusterTurn visit : left) {
      visit.turnAway(Refusal.blocked(stop));
      results.save(visit.outcomes().report());
    }
  }

  /** Reads again what is too old to report, and what a killed run had already written up. */
  private List<ClusterReport> refresh(List<ClusterReport> results, Set<ClusterId> treated) {
    Instant now = clock.instant();
    ExecutorService readers = Executors.newFixedThreadPool(READERS);
    try {
      List<CompletableFuture<ClusterReport>> fresh = new ArrayList<>();
      for (ClusterReport result : results) {
        boolean spoilt =
            result.readAt().plus(FRESH_FOR).isBefore(now)
                || treated.contains(result.clusterId())
                || result.findings().stream()
                    .anyMatch(f -> f.remedy() != null && f.remedy().outcome() != null);
        fresh.add(
            spoilt
                ? CompletableFuture.supplyAsync(
                    () -> rulebook.examine(source.reload(result.clusterId()), clock.instant()),
                    readers)
                : CompletableFuture.completedFuture(result));
      }
      return fresh.stream().map(CompletableFuture::join).toList();
    } finally {
      readers.shutdownNow();
    }
  }

  private static boolean cured(RemedyAttempt treatment) {
    return treatment.ending() != null && treatment.ending().outcome() == Remedy.Outcome.CURED;
  }
}
