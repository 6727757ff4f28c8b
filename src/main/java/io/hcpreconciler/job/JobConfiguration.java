package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.Database;
import java.util.function.Supplier;
import org.springframework.batch.core.configuration.support.MapJobRegistry;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.launch.support.TaskExecutorJobOperator;
import org.springframework.batch.core.partition.support.SimplePartitioner;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.JdbcJobRepositoryFactoryBean;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.interceptor.DefaultTransactionAttribute;

/** The job, top to bottom. Every step runs again on a restart, and skips what is already stored. */
@Configuration(proxyBeanMethods = false)
class JobConfiguration {
  /** Lazy, so that Spring can start while the inventory is still being taken. */
  @Bean
  @Lazy
  Job job(JobRepository repository, Reconciliation run) {
    return new JobBuilder("reconcile", repository)
        .start(once("inventory", repository, run::takeInventory))
        .next(check(repository, run))
        .next(once("fleet", repository, run::checkFleet))
        .next(once("apply", repository, run::remediate))
        .next(once("render", repository, run::render))
        .build();
  }

  /**
   * One cluster to a commit: its findings and its checkpoint are the same row. The chunk has no
   * transaction of its own, which would hold a connection for as long as a guest takes to answer.
   */
  private static Step check(JobRepository repository, Reconciliation run) {
    Step partition =
        new StepBuilder("check-clusters", repository)
            .allowStartIfComplete(true)
            .<ClusterId, ClusterReport>chunk(1)
            .reader(run::next)
            .processor(id -> stoppingOthers(run, () -> run.check(id)))
            .writer(
                chunk ->
                    stoppingOthers(
                        run,
                        () -> {
                          chunk.forEach(run::save);
                          return chunk;
                        }))
            .build();
    return new StepBuilder("check", repository)
        .allowStartIfComplete(true)
        .partitioner(
            "check-clusters", gridSize -> new SimplePartitioner().partition(run.partitions()))
        .step(partition)
        .taskExecutor(new SimpleAsyncTaskExecutor("check-"))
        .build();
  }

  /** Outside any transaction, so that what the work commits is committed when it says so. */
  private static Step once(String name, JobRepository repository, Runnable work) {
    return new StepBuilder(name, repository)
        .allowStartIfComplete(true)
        .tasklet(
            (contribution, context) -> {
              work.run();
              return RepeatStatus.FINISHED;
            })
        .transactionAttribute(
            new DefaultTransactionAttribute(TransactionDefinition.PROPAGATION_NOT_SUPPORTED))
        .build();
  }

  private static <T> T stoppingOthers(Reconciliation run, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      run.fail(e);
      throw e;
    }
  }

  @Bean
  JdbcJobRepositoryFactoryBean jobRepository(Database database) {
    JdbcJobRepositoryFactoryBean factory = new JdbcJobRepositoryFactoryBean();
    factory.setDataSource(database.dataSource());
    factory.setTransactionManager(database.transactions());
    // The state lock already keeps two runs apart, and SERIALIZABLE would fail shards at random.
    factory.setIsolationLevelForCreateEnum(Isolation.READ_COMMITTED);
    return factory;
  }

  @Bean
  JobOperator jobOperator(JobRepository repository) {
    TaskExecutorJobOperator operator = new TaskExecutorJobOperator();
    operator.setJobRepository(repository);
    operator.setJobRegistry(new MapJobRegistry());
    return operator;
  }
}
