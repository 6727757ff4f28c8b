package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.Results;
import io.hcpreconciler.store.StoredRun;
import java.time.Clock;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.interceptor.DefaultTransactionAttribute;

/**
 * The job, top to bottom. Every step runs again on a restart, and skips what is already stored. The
 * beans are lazy, because Spring starts while the inventory is taken, before there is a run.
 */
@Lazy
@Configuration(proxyBeanMethods = false)
class JobConfiguration {
  private final JobRepository repository;
  private final RunRequest request;
  private final Results results;

  JobConfiguration(JobRepository repository, RunRequest request, Database database, StoredRun run) {
    this.repository = repository;
    this.request = request;
    this.results = new Results(database, run.id());
  }

  @Bean
  Job job(
      InventoryTasklet inventory,
      Step check,
      FleetTasklet fleet,
      ApplyTasklet apply,
      WaitTasklet waiting,
      RenderTasklet render,
      OutageWatch watch,
      FailureListener failures) {
    return new JobBuilder("reconcile", repository)
        .start(once("inventory", inventory, failures))
        .next(check)
        .next(once("fleet", fleet, failures))
        .next(once("apply", after(() -> watch.start(results), apply), failures))
        .next(once("wait", waiting, failures))
        .next(once("render", after(watch::close, render), failures))
        .build();
  }

  /**
   * One cluster to a commit: its findings and its checkpoint are the same row. The chunk has no
   * transaction of its own, which would hold a connection for as long as a guest takes to answer.
   */
  @Bean
  Step check(
      ClusterReader reader,
      ClusterProcessor processor,
      ResultWriter writer,
      ProgressListener progress,
      FailureListener failures) {
    Step partition =
        step("check-clusters", failures)
            .<ClusterId, ClusterReport>chunk(1)
            .reader(reader)
            .processor(id -> processor.process(id, results::noteInputs))
            .writer(writer)
            .listener(progress)
            .build();
    return step("check", failures)
        .partitioner("check-clusters", reader)
        .step(partition)
        .taskExecutor(new SimpleAsyncTaskExecutor("check-"))
        .build();
  }

  @Bean
  InventoryTasklet inventory(StoredRun run, ClusterReader reader, ProgressListener progress) {
    return new InventoryTasklet(request, run, results, reader, progress);
  }

  @Bean
  ClusterReader reader() {
    return new ClusterReader(request.limits().concurrency());
  }

  @Bean
  ClusterProcessor processor(Clock clock) {
    return new ClusterProcessor(request, clock);
  }

  @Bean
  ResultWriter writer() {
    return new ResultWriter(results);
  }

  @Bean
  FleetTasklet fleet(Database database) {
    return new FleetTasklet(request, results, new Journal(database));
  }

  @Bean
  ApplyTasklet apply(Database database, StoredRun run) {
    return new ApplyTasklet(request.remediation(), database, run, results);
  }

  @Bean
  WaitTasklet waiting(Database database, StoredRun run, Clock clock) {
    return new WaitTasklet(request, database, run, results, clock);
  }

  @Bean
  RenderTasklet render(Database database, StoredRun run, WaitTasklet waiting, Clock clock) {
    return new RenderTasklet(request, database, run, results, waiting, clock);
  }

  @Bean
  ProgressListener progress() {
    return new ProgressListener(request.progress());
  }

  @Bean
  FailureListener failures(ClusterReader reader) {
    return new FailureListener(reader);
  }

  private static Tasklet after(Runnable first, Tasklet tasklet) {
    return (contribution, context) -> {
      first.run();
      return tasklet.execute(contribution, context);
    };
  }

  /** Outside any transaction, so that what the work commits is committed when it says so. */
  private Step once(String name, Tasklet tasklet, FailureListener failures) {
    return step(name, failures)
        .tasklet(tasklet)
        .transactionAttribute(
            new DefaultTransactionAttribute(TransactionDefinition.PROPAGATION_NOT_SUPPORTED))
        .build();
  }

  private StepBuilder step(String name, FailureListener failures) {
    return new StepBuilder(name, repository).allowStartIfComplete(true).listener(failures);
  }
}
