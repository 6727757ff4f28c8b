package io.hcpreconciler.job;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.KnownHubs;
import io.hcpreconciler.store.Retention;
import io.hcpreconciler.store.Runs;
import io.hcpreconciler.store.StoredRun;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.RunFailure;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;

/** Runs the job once: resumes an interrupted run if there is one, and tidies up after it. */
public final class Reconciler {
  private Reconciler() {}

  /** Takes the inventory while the state opens and Spring starts, which take about as long. */
  public static Report run(RunRequest request, Supplier<Database> state, Clock clock) {
    CompletableFuture<?> selection =
        CompletableFuture.runAsync(
            () -> request.source().expect(request.selected().stream().map(Cluster::id).toList()),
            task -> new Thread(task, "inventory").start());
    try (Database database = state.get()) {
      Announcer announcer = new Announcer(request, database, clock);
      try (OutageWatch watch = new OutageWatch(request, announcer, clock);
          ConfigurableApplicationContext spring = start(request, database, clock, watch)) {
        // Bad input ends here, before there is a run in the history.
        selection.join();
        request.source().recognize(KnownHubs.in(database));
        RunRequest.Limits limits = request.limits();
        StoredRun run =
            new Runs(database)
                .begin(
                    request.command(),
                    request.inputs(),
                    request.shard(),
                    clock.instant(),
                    limits.resumeWithin());
        Retention.prune(database, limits.keepRuns(), clock.instant());
        Report report = execute(spring, database, run, clock.instant());
        announcer.page(watch.updated(report));
        announcer.sendNotices();
        return report;
      } catch (RuntimeException | JobExecutionException e) {
        throw explain(e, database);
      }
    }
  }

  private static Report execute(
      ConfigurableApplicationContext spring, Database database, StoredRun run, Instant now)
      throws JobExecutionException {
    spring.getBeanFactory().registerSingleton("run", run);
    JobExecution execution =
        new JobRecords(
                spring.getBean(JobRepository.class), spring.getBean(JobOperator.class), database)
            .launch(spring.getBean(Job.class), run, now);
    Optional<Throwable> failure =
        spring
            .getBean(FailureListener.class)
            .first()
            .or(() -> execution.getAllFailureExceptions().stream().findFirst());
    return spring
        .getBean(RenderTasklet.class)
        .report()
        .orElseThrow(
            () ->
                explain(
                    failure.orElse(
                        new IllegalStateException("the job ended as " + execution.getStatus())),
                    database));
  }

  /** No auto-configuration, and no application.properties from wherever the user happens to be. */
  private static ConfigurableApplicationContext start(
      RunRequest request, Database database, Clock clock, OutageWatch watch) {
    SpringApplication application =
        new SpringApplication(BatchConfiguration.class, JobConfiguration.class) {
          @Override
          protected void bindToSpringApplication(ConfigurableEnvironment environment) {
            // SPRING_MAIN_ variables are not meant for us, and binding them slows every start.
          }
        };
    application.setAddConversionService(false);
    application.setBannerMode(Banner.Mode.OFF);
    application.setLogStartupInfo(false);
    application.setWebApplicationType(WebApplicationType.NONE);
    application.setRegisterShutdownHook(false);
    application.setListeners(List.of());
    Map<String, Object> given =
        Map.of("request", request, "database", database, "clock", clock, "watch", watch);
    application.setInitializers(
        List.of(context -> given.forEach(context.getBeanFactory()::registerSingleton)));
    return application.run();
  }

  /** Batch wraps what went wrong; the user wants the thing itself. */
  private static RuntimeException explain(Throwable failure, Database database) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof BadInput || cause instanceof RunFailure) {
        return (RuntimeException) cause;
      } else if (cause instanceof DataAccessException
          || cause instanceof TransactionException
          || cause instanceof SQLException) {
        return database.failure(cause);
      } else if (cause instanceof OutOfMemoryError memory) {
        throw memory;
      }
    }
    return failure instanceof RuntimeException unchecked
        ? unchecked
        : new IllegalStateException(failure);
  }
}
