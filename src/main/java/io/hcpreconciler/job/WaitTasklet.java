package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.NotBack;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.KnownHubs;
import io.hcpreconciler.store.Results;
import io.hcpreconciler.store.Runs;
import io.hcpreconciler.store.StoredRun;
import io.hcpreconciler.support.Words;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.batch.core.scope.context.ChunkContext;
import org.springframework.batch.core.step.StepContribution;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;

/**
 * Repeats check, fleet and apply until every cluster is back or the time is up. All rounds are one
 * run, so they share one budget, one report and one set of notices.
 *
 * <p>A round reads only the clusters that are awaited. The last reads them all and writes nothing,
 * so the verdict is never older than a change.
 */
final class WaitTasklet implements Tasklet {
  private final RunRequest request;
  private final Database database;
  private final StoredRun run;
  private final Results results;
  private final Clock clock;
  private final Map<ClusterId, NotBack> awaited = new ConcurrentSkipListMap<>();
  private List<NotBack> told = List.of();

  WaitTasklet(RunRequest request, Database database, StoredRun run, Results results, Clock clock) {
    this.request = request;
    this.database = database;
    this.run = run;
    this.results = results;
    this.clock = clock;
  }

  @Override
  public RepeatStatus execute(StepContribution contribution, ChunkContext context) {
    RunRequest.Waiting waiting = request.waiting();
    while (waiting != null) {
      boolean isLate = waiting.limit().hasPassed();
      boolean readsAll = isLate || awaited.isEmpty();
      int changes = changes();
      check(readsAll, waiting.readsGuests());
      new FleetTasklet(request, results, new Journal(database)).execute(contribution, context);
      new ApplyTasklet(request.remediation(), database, run, results)
          .execute(contribution, context);
      List<NotBack> late = notBack().orElseThrow();
      if (changes == changes() && readsAll && (isLate || late.isEmpty())) {
        break;
      } else if (changes == changes() && !late.isEmpty()) {
        tell(late);
        waiting.limit().pause();
      }
    }
    return RepeatStatus.FINISHED;
  }

  /**
   * Absent unless the run waits. A management cluster that is away has clusters that we cannot
   * name.
   */
  Optional<List<NotBack>> notBack() {
    return Optional.ofNullable(request.waiting())
        .map(
            any ->
                Stream.concat(
                        awaited.values().stream(),
                        request.source().inventory().unread().stream()
                            .map(each -> new NotBack(each.file(), each.reason())))
                    .toList());
  }

  private void check(boolean all, boolean readsGuests) {
    request.source().forget();
    request.source().recognize(KnownHubs.in(database));
    Set<ClusterId> present =
        request.selected().stream().map(Cluster::id).collect(Collectors.toSet());
    Set<ClusterId> known =
        results.all().stream().map(ClusterReport::clusterId).collect(Collectors.toSet());
    known.stream().filter(id -> !present.contains(id)).forEach(results::forget);
    awaited.keySet().retainAll(present);
    ExecutorService readers = Executors.newFixedThreadPool(request.limits().concurrency());
    try {
      CompletableFuture.allOf(
              present.stream()
                  .filter(id -> all || awaited.containsKey(id) || !known.contains(id))
                  .map(id -> CompletableFuture.runAsync(() -> check(id, all, readsGuests), readers))
                  .toArray(CompletableFuture[]::new))
          .join();
    } finally {
      readers.shutdownNow();
    }
  }

  /** Logs are read only in a round that may be the last, or that may write. */
  private void check(ClusterId id, boolean mayBeLast, boolean readsGuests) {
    Consumer<Cluster> await =
        cluster ->
            NotBack.of(cluster, readsGuests)
                .ifPresentOrElse(late -> awaited.put(id, late), () -> awaited.remove(id));
    Consumer<Cluster> observer = await.andThen(results::noteInputs);
    ClusterProcessor processor = new ClusterProcessor(request, clock);
    results.save(
        Optional.of(id)
            .filter(any -> !mayBeLast)
            .map(any -> processor.poll(id, observer))
            .filter(polled -> !mayWrite(polled))
            .orElseGet(() -> processor.process(id, observer)));
  }

  private boolean mayWrite(ClusterReport report) {
    return request.remediation() != null
        && report.findings().stream().anyMatch(finding -> !finding.steps().isEmpty());
  }

  private void tell(List<NotBack> late) {
    if (late.size() != told.size()) {
      request
          .progress()
          .note(
              "waiting for "
                  + (late.size() == 1
                      ? late.get(0).display()
                      : Words.list(late.stream().map(NotBack::cluster).toList())));
    }
    told = late;
  }

  private int changes() {
    return new Runs(database).find(run.id()).orElseThrow().summary().changes();
  }
}
