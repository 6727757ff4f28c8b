package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.store.Closing;
import io.hcpreconciler.store.Results;
import io.hcpreconciler.store.RunEvidence;
import io.hcpreconciler.store.TrackedFinding;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a cluster again, without shortcuts, if a run no longer lists one of its open findings. It
 * does so at the end of the run, so a restart or a write on the way changes nothing about it.
 */
record ClosingLook(RunRequest request, Results results, Clock clock) {
  RunEvidence take(List<ClusterReport> clusters, List<TrackedFinding> open) {
    List<ClusterId> fleet =
        request.source().inventory().outlines().stream().map(Cluster::id).toList();
    Set<String> hubs =
        fleet.stream()
            .flatMap(id -> Stream.ofNullable(id.management()))
            .collect(Collectors.toSet());
    // Files may be any part of a fleet.
    boolean isWhole = request.source() instanceof LiveSource && request.source().holdsWholeFleet();
    boolean noneFailed = clusters.stream().noneMatch(this::wasNotCompared);
    Set<String> compared =
        fleet.stream().filter(any -> noneFailed).map(ClusterId::name).collect(Collectors.toSet());
    Map<String, List<TrackedFinding>> byCluster =
        open.stream().collect(Collectors.groupingBy(TrackedFinding::clusterKey));
    Map<String, Closing> closings = new ConcurrentHashMap<>();
    ExecutorService readers = Executors.newFixedThreadPool(request.limits().concurrency());
    try {
      CompletableFuture.allOf(
              clusters.stream()
                  .map(
                      cluster ->
                          new Closings(
                              request.rulebook(),
                              cluster,
                              byCluster.getOrDefault(Results.key(cluster.clusterId()), List.of()),
                              isWhole && noneFailed,
                              hubs,
                              compared))
                  .filter(Closings::needsLook)
                  .map(each -> CompletableFuture.runAsync(() -> look(each, closings), readers))
                  .toArray(CompletableFuture[]::new))
          .join();
    } finally {
      readers.shutdownNow();
    }

    Set<String> listedWhole =
        request.source() instanceof LiveSource live ? live.wholeHubs() : Set.of();
    Set<String> present = fleet.stream().map(Results::key).collect(Collectors.toSet());
    for (TrackedFinding tracked : open) {
      Notice finding = tracked.finding();
      if (finding.management() != null
          && listedWhole.contains(finding.management())
          && !present.contains(tracked.clusterKey())) {
        closings.put(finding.fingerprint(), new Closing.Gone());
      }
    }
    return new RunEvidence(results.inputs(), hubs, closings);
  }

  private boolean wasNotCompared(ClusterReport cluster) {
    return cluster.status() == ClusterReport.Status.INCOMPLETE
        && cluster.unchecked().stream()
            .anyMatch(each -> request.rulebook().declarationOf(each.rule()).isEmpty());
  }

  private void look(Closings due, Map<String, Closing> closings) {
    Cluster cluster = request.source().reload(due.listed().clusterId());
    closings.putAll(
        due.after(cluster, new ClusterProcessor(request, clock).examine(cluster, clock.instant())));
  }
}
