package io.hcpreconciler.job;

import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.listener.StepExecutionListener;
import org.springframework.batch.core.step.FatalStepExecutionException;
import org.springframework.batch.core.step.StepExecution;

/** Stops the other partitions when one fails, and knows which failure came first. */
final class FailureListener implements StepExecutionListener {
  private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();
  private final ClusterReader reader;

  FailureListener(ClusterReader reader) {
    this.reader = reader;
  }

  @Override
  public ExitStatus afterStep(StepExecution step) {
    if (failures.addAll(step.getFailureExceptions())) {
      reader.clear();
    }
    return step.getExitStatus();
  }

  Optional<Throwable> first() {
    return Optional.ofNullable(failures.peek())
        .map(each -> each instanceof FatalStepExecutionException ? each.getCause() : each);
  }
}
