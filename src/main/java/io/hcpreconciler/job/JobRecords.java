package io.hcpreconciler.job;

import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Runs;
import io.hcpreconciler.store.StoredRun;
import java.time.Instant;
import java.util.Objects;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobExecutionException;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;

/** Spring Batch's records: one job instance for each run, kept only while it could restart. */
record JobRecords(JobRepository repository, JobOperator operator, Database database) {
  private static final String RUN = "run";

  /** Starts the run's instance, or restarts it, and returns when it has ended. */
  JobExecution launch(Job job, StoredRun run, Instant now) throws JobExecutionException {
    database.exclusively(
        () -> repository.findJobInstances(job.getName()).forEach(each -> tidy(each, run, now)));
    return operator.start(job, new JobParametersBuilder().addLong(RUN, run.id()).toJobParameters());
  }

  private void tidy(JobInstance instance, StoredRun current, Instant now) {
    JobExecution last = Objects.requireNonNull(repository.getLastJobExecution(instance));
    long run = Objects.requireNonNull(last.getJobParameters().getLong(RUN));
    if (run == current.id() ? isInDoubt(last) : !isInUse(run, last, now)) {
      repository.deleteJobInstance(instance);
    } else if (run == current.id() && last.isRunning()) {
      // A killed execution still says STARTED. We hold the run's lock, so nobody is running it.
      operator.recover(last);
    }
  }

  /** Another shard may still be writing Batch's records of a run that has just finished. */
  private boolean isInUse(long id, JobExecution last, Instant now) {
    StoredRun run = new Runs(database).find(id).orElse(null);
    return run != null
        && (run.finishedAt() == null
            ? run.status() == StoredRun.Status.RUNNING
            : last.isRunning() && run.finishedAt().plus(Runs.LONGEST).isAfter(now));
  }

  /**
   * Killed between two of Batch's own writes, or left in doubt by a failed commit. Batch will not
   * restart these, and our checkpoint does not depend on its records.
   */
  private static boolean isInDoubt(JobExecution execution) {
    return execution.getStatus() == BatchStatus.UNKNOWN
        || execution.getStepExecutions().stream()
            .anyMatch(
                step ->
                    step.getStatus() == BatchStatus.UNKNOWN
                        || (!execution.isRunning() && step.getStatus().isRunning()));
  }
}
