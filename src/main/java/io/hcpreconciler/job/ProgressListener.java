package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import org.springframework.batch.core.listener.ItemWriteListener;
import org.springframework.batch.infrastructure.item.Chunk;

/** Counts the clusters that are committed, over all partitions. */
final class ProgressListener implements ItemWriteListener<ClusterReport> {
  private final Progress progress;
  private int done;
  private int total;

  ProgressListener(Progress progress) {
    this.progress = progress;
  }

  synchronized void startAt(int done, int total) {
    this.done = done;
    this.total = total;
  }

  @Override
  public synchronized void afterWrite(Chunk<? extends ClusterReport> chunk) {
    done += chunk.size();
    progress.checked(done, total);
  }
}
