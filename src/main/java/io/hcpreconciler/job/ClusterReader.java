package io.hcpreconciler.job;

import io.hcpreconciler.snapshot.ClusterId;
import java.util.Collection;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.partition.Partitioner;
import org.springframework.batch.core.partition.support.SimplePartitioner;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemReader;

/** One queue of clusters for all partitions, so that a slow guest holds up nobody else. */
final class ClusterReader implements ItemReader<ClusterId>, Partitioner {
  private final Queue<ClusterId> pending = new ConcurrentLinkedQueue<>();
  private final int concurrency;

  ClusterReader(int concurrency) {
    this.concurrency = concurrency;
  }

  void add(Collection<ClusterId> clusters) {
    pending.addAll(clusters);
  }

  void clear() {
    pending.clear();
  }

  @Override
  public @Nullable ClusterId read() {
    return pending.poll();
  }

  /** Files are in memory already, so only live clusters gain from waiting side by side. */
  @Override
  public Map<String, ExecutionContext> partition(int gridSizeOfFirstExecution) {
    int useful = pending.stream().anyMatch(ClusterId::isLive) ? pending.size() : 1;
    return new SimplePartitioner().partition(Math.min(concurrency, useful));
  }
}
