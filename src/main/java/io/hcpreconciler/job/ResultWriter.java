package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.store.Results;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemWriter;

/** Commits each cluster's result, which is also its checkpoint. */
record ResultWriter(Results results) implements ItemWriter<ClusterReport> {
  @Override
  public void write(Chunk<? extends ClusterReport> chunk) {
    chunk.forEach(results::save);
  }
}
