package io.hcpreconciler.job;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Outbox;
import io.hcpreconciler.store.Retention;
import io.hcpreconciler.store.Runs;
import io.hcpreconciler.store.StoredRun;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.RunFailure;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;

/** Runs the job once: resumes an interrupted run if there is one, and tidies up after it. */
public final class Reconciler {
  private final Database database;
  private final Clock clock;

  private Reconciler(Database database, Clock clock) {
    this.database = database;
    this.clock = clock;
  }

  /** Takes the inventory while the state opens and Spring starts, which take about as long. */
  public static Report run(RunRequest order, Supplier<Database> state, Clock clock) {
    CompletableFuture<Inventory> inventory =
        CompletableFuture.supplyAsync(
            order.source()::inventory, task -> new Thread(task, "inventory").start());
    try (Database database = state.get()) {
      return new Reconciler(database, clock).run(order, inventory);
    }
  }

  private Report run(RunRequest order, CompletableFuture<Inventory> inventory) {
    try (ConfigurableApplicationContext spring = start()) {
      // Bad input ends here, before there is a run in the history.
      order.selection().select(inventory.join().outlines());
      StoredRun run =
          new Runs(database)
              .begin(
                  order.command(),
                  order.inputs(),
                  order.shard(),
                  clock.instant(),
                  order.limits().resumeWithin());
      Retention.prune(database, order.limits().keepRuns(), clock.instant());
      Report report = execute(spring, new Reconciliation(order, database, run, clock), run);
      if (order.webhook() != null) {
        new Outbox(database, order.shard())
            .deliver(order.webhook()::send)
            .ifPresent(why -> order.progress().note(why + "; the next run tries again"));
      }
      return report;
    } catch (RuntimeException | JobExecutionException e) {
      throw explain(e);
    }
  }

  private Report execute(
      ConfigurableApplicationContext spring, Reconciliation reconciliation, StoredRun run)
      throws JobExecutionException {
    spring.getBeanFactory().registerSingleton("reconciliation", reconciliation);
    Job job = spring.getBean(Job.class);
    JobOperator operator = spring.getBean(JobOperator.class);
    JobParameters parameters =
        new JobParametersBuilder().addLong("run", run.id()).toJobParameters();
    if (run.resumed()) {
      recover(spring.getBean(JobRepository.class), operator, job, parameters);
    }
    JobExecution execution = operator.start(job, parameters);
    return reconciliation
        .report()
        .orElseThrow(
            () ->
                explain(
                    reconciliation
                        .failure()
                        .or(() -> execution.getAllFailureExceptions().stream().findFirst())
                        .orElseGet(
                            () ->
                                new IllegalStateException(
                                    "the job ended as " + execution.getStatus()))));
  }

  /** A killed execution still says STARTED. We hold the state lock, so nobody is running it. */
  private static void recover(
      JobRepository repository, JobOperator operator, Job job, JobParameters parameters) {
    JobInstance instance = repository.getJobInstance(job.getName(), parameters);
    if (instance == null) {
      return;
    }
    JobExecution last = repository.getLastJobExecution(instance);
    if (last == null || isInDoubt(last)) {
      // Batch will not restart these. Our checkpoint does not depend on its records.
      repository.deleteJobInstance(instance);
    } else if (last.isRunning()) {
      operator.recover(last);
    }
  }

  /** Killed between two of Batch's own writes, or left in doubt by a failed commit. */
  private static boolean isInDoubt(JobExecution execution) {
    return execution.getStatus() == BatchStatus.UNKNOWN
        || execution.getStepExecutions().stream()
            .anyMatch(
                step ->
                    step.getStatus() == BatchStatus.UNKNOWN
                        || (!execution.isRunning() && step.getStatus().isRunning()));
  }

  /** No auto-configuration, and no application.properties from wherever the user happens to be. */
  private ConfigurableApplicationContext start() {
    SpringApplication application = new SpringApplication(JobConfiguration.class);
    application.setBannerMode(Banner.Mode.OFF);
    application.setLogStartupInfo(false);
    application.setWebApplicationType(WebApplicationType.NONE);
    application.setRegisterShutdownHook(false);
    application.setListeners(List.of());
    application.setInitializers(
        List.of(context -> context.getBeanFactory().registerSingleton("database", database)));
    return application.run();
  }

  /** Batch wraps what went wrong; the user wants the thing itself. */
  private RuntimeException explain(Throwable failure) {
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
