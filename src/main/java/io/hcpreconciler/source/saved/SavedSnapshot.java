package io.hcpreconciler.source.saved;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.support.RunFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * What {@code snapshot} saved.
 *
 * @param gaps what could not be read, and is saved as such
 */
public record SavedSnapshot(int clusters, List<String> gaps) {
  /** {@code progress} is told how many clusters are saved, and of how many. */
  public static SavedSnapshot take(
      Source source,
      Selection wanted,
      Path folder,
      int concurrency,
      BiConsumer<Integer, Integer> progress)
      throws InterruptedException {
    Inventory inventory = source.inventory();
    List<ClusterId> clusters = inventory.select(wanted).stream().map(Cluster::id).toList();
    List<String> gaps = new ArrayList<>(inventory.unread().stream().map(Unread::display).toList());
    try (SnapshotFolder snapshot = new SnapshotFolder(folder, clusters)) {
      // Files are in memory already, so they go one by one.
      ExecutorService readers =
          Executors.newFixedThreadPool(source instanceof LiveSource ? concurrency : 1);
      try {
        List<Future<List<String>>> saved =
            clusters.stream()
                .map(id -> readers.submit(() -> source.use(id, cluster -> save(cluster, snapshot))))
                .toList();
        for (int i = 0; i < saved.size(); i++) {
          gaps.addAll(saved.get(i).get());
          progress.accept(i + 1, saved.size());
        }
      } catch (ExecutionException e) {
        throw e.getCause() instanceof RuntimeException cause
            ? cause
            : new RunFailure("the snapshot failed: " + e.getCause(), e);
      } finally {
        // A reader that outlived this would leave its draft behind.
        readers.shutdownNow();
        readers.awaitTermination(1, TimeUnit.MINUTES);
      }
      snapshot.commit(inventory.unread());
    }
    return new SavedSnapshot(clusters.size(), gaps);
  }

  private static List<String> save(Cluster cluster, SnapshotFolder snapshot) {
    snapshot.add(cluster);
    return cluster.readings().values().stream()
        .flatMap(
            reading ->
                reading instanceof Reading.Failed failed
                    ? Stream.of(cluster.id().name() + ": " + failed.reason())
                    : Stream.empty())
        .distinct()
        .sorted()
        .toList();
  }
}
