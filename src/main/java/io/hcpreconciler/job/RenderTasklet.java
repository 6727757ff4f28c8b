package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.OpenFindings;
import io.hcpreconciler.store.Results;
import io.hcpreconciler.store.RunEvidence;
import io.hcpreconciler.store.Runs;
import io.hcpreconciler.store.StoredRun;
import io.hcpreconciler.store.TrackedFinding;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.scope.context.ChunkContext;
import org.springframework.batch.core.step.StepContribution;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;

/** Publishes the report, then ends the run and queues its notices in one commit. */
final class RenderTasklet implements Tasklet {
  private final RunRequest request;
  private final Database database;
  private final StoredRun run;
  private final Results results;
  private final WaitTasklet waiting;
  private final Clock clock;
  private @Nullable Report published;

  RenderTasklet(
      RunRequest request,
      Database database,
      StoredRun run,
      Results results,
      WaitTasklet waiting,
      Clock clock) {
    this.waiting = waiting;
    this.results = results;
    this.request = request;
    this.database = database;
    this.run = run;
    this.clock = clock;
  }

  @Override
  public RepeatStatus execute(StepContribution contribution, ChunkContext context) {
    Runs runs = new Runs(database);
    List<ClusterReport> clusters = results.all();
    List<TrackedFinding> before = new OpenFindings(database).all();
    RunEvidence evidence = new ClosingLook(request, results, clock).take(clusters, before);
    Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
    Report judged =
        Report.of(
                new Report.Run(
                    run.id(),
                    run.resumed(),
                    run.command(),
                    request.version(),
                    run.startedAt(),
                    now,
                    run.shard(),
                    request.source().hubs()),
                clusters,
                request.source().inventory().unread(),
                request.rulebook().rules(),
                runs.find(run.id()).orElseThrow().summary().changes())
            .withNotBack(waiting.notBack().orElse(null))
            .withSinceLastRun(
                runs.lastFinished(run.shard())
                    .map(last -> News.since(last, before, clusters, evidence))
                    .orElse(null));
    Report report = request.withCommands().apply(judged);
    request.publish().accept(report);
    database.exclusively(
        () -> {
          new Announcer(request, database, clock).store(report, evidence);
          runs.finish(report);
        });
    published = report;
    return RepeatStatus.FINISHED;
  }

  /** Present once the run has ended. */
  Optional<Report> report() {
    return Optional.ofNullable(published);
  }
}
