package io.hcpreconciler.job;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.UncheckedExecutionException;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.Source;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;

/**
 * Reads and examines clusters side by side, as a plan does, and keeps only what the work returns.
 */
public record EachCluster(int concurrency, Duration forRules) {
  <T> List<T> of(
      List<ClusterId> ids,
      Source source,
      Rulebook rulebook,
      Clock clock,
      BiFunction<Cluster, ClusterReport, T> work) {
    source.expect(ids);
    ClusterProcessor processor = new ClusterProcessor(source, rulebook, forRules, clock);
    ExecutorService readers = Executors.newFixedThreadPool(concurrency);
    try {
      List<Future<T>> results =
          ids.stream()
              .map(
                  id ->
                      readers.submit(
                          () ->
                              source.poll(
                                  id,
                                  cluster ->
                                      work.apply(
                                          cluster, processor.examine(cluster, clock.instant())))))
              .toList();
      return results.stream().map(Futures::getUnchecked).toList();
    } catch (UncheckedExecutionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
      throw e;
    } finally {
      readers.shutdownNow();
    }
  }
}
