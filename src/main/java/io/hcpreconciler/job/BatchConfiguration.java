package io.hcpreconciler.job;

import io.hcpreconciler.store.Database;
import org.springframework.batch.core.configuration.support.MapJobRegistry;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.launch.support.TaskExecutorJobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.JdbcJobRepositoryFactoryBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.transaction.annotation.Isolation;

/** Spring Batch's repository and operator, on the state database. */
@Configuration(proxyBeanMethods = false)
class BatchConfiguration {
  @Bean
  JdbcJobRepositoryFactoryBean jobRepository(Database database) {
    JdbcJobRepositoryFactoryBean factory = new JdbcJobRepositoryFactoryBean();
    factory.setDataSource(database.dataSource());
    factory.setTransactionManager(database.transactions());
    factory.setTablePrefix(Database.BATCH_PREFIX);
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
