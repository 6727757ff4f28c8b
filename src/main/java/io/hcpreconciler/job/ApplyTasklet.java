package io.hcpreconciler.job;

import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Results;
import io.hcpreconciler.store.StoredRun;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.scope.context.ChunkContext;
import org.springframework.batch.core.step.StepContribution;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;

/** Carries out the remedies. A plan has no remediation. */
record ApplyTasklet(
    @Nullable Remediation remediation, Database database, StoredRun run, Results results)
    implements Tasklet {
  @Override
  public RepeatStatus execute(StepContribution contribution, ChunkContext context) {
    if (remediation != null) {
      remediation.run(database, run, results);
    }
    return RepeatStatus.FINISHED;
  }
}
