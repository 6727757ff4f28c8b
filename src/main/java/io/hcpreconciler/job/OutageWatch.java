package io.hcpreconciler.job;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.store.KnownHubs;
import io.hcpreconciler.store.Results;
import io.hcpreconciler.store.RunEvidence;
import io.hcpreconciler.support.Failures;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pages for clusters that are down while a run applies or waits. That can take a quarter of an
 * hour, and its lock keeps the scheduled runs out, so it reads the fleet as often as they would. It
 * closes nothing, and writes to no cluster.
 */
final class OutageWatch implements AutoCloseable {
  private static final Duration EVERY =
      Duration.ofSeconds(Long.getLong("hcp.outageWatchSeconds", 120));

  private final RunRequest request;
  private final Announcer announcer;
  private final Clock clock;
  private @Nullable ScheduledExecutorService timer;
  private Map<ClusterId, ClusterReport> down = Map.of();

  OutageWatch(RunRequest request, Announcer announcer, Clock clock) {
    this.request = request;
    this.announcer = announcer;
    this.clock = clock;
  }

  /** Begins with what the run has found so far. */
  synchronized void start(Results results) {
    if (request.audience().pages()
        && (request.remediation() != null || request.waiting() != null)) {
      timer =
          Executors.newSingleThreadScheduledExecutor(
              new ThreadFactoryBuilder().setDaemon(true).setNameFormat("outage-watch").build());
      List<ClusterReport> clusters = results.all();
      if (clusters.stream().anyMatch(each -> each.health() == Health.DOWN)) {
        tell(request.source(), clusters, results.inputs());
      }
      var unused =
          timer.scheduleAtFixedRate(
              this::look, EVERY.toSeconds(), EVERY.toSeconds(), TimeUnit.SECONDS);
    }
  }

  /** Does not interrupt a look, which would close the database. One that ends later is dropped. */
  @Override
  public synchronized void close() {
    if (timer != null) {
      timer.shutdown();
    }
  }

  /** The report, with any cluster that has been seen down since the run read it. */
  synchronized Report updated(Report report) {
    if (down.isEmpty()) {
      return report;
    }
    return report.withClusters(
        report.clusters().stream()
            .map(
                own -> {
                  ClusterReport seen = down.getOrDefault(own.clusterId(), own);
                  return own.health() != Health.DOWN && seen.readAt().isAfter(own.readAt())
                      ? seen
                      : own;
                })
            .toList());
  }

  private void look() {
    try (Source source = request.anotherSource().get()) {
      source.recognize(KnownHubs.readOnly(announcer.database()));
      Map<ClusterId, Set<Input>> inputs = new ConcurrentHashMap<>();
      List<ClusterReport> clusters =
          new EachCluster(request.limits().concurrency(), request.limits().forRules())
              .of(
                  source.inventory().select(request.selection()).stream().map(Cluster::id).toList(),
                  source,
                  request.rulebook(),
                  clock,
                  (cluster, report) -> {
                    inputs.put(cluster.id(), Results.inputsOf(cluster));
                    return report;
                  });
      UnaryOperator<ClusterReport> fleetWide =
          request.rulebook().examineFleet(source.fleet(List.of()));
      tell(source, clusters.stream().map(fleetWide).toList(), inputs);
    } catch (RuntimeException e) {
      request.progress().note("could not look for new outages meanwhile: " + Failures.describe(e));
    }
  }

  private synchronized void tell(
      Source source, List<ClusterReport> clusters, Map<ClusterId, Set<Input>> inputs) {
    if (timer == null || timer.isShutdown()) {
      return;
    }
    // As of its first read, so that whatever the run sees later can still close a finding.
    Instant readAt =
        clusters.stream()
            .map(ClusterReport::readAt)
            .min(Comparator.naturalOrder())
            .orElse(clock.instant());
    Report report =
        request
            .withCommands()
            .apply(
                Report.of(
                    new Report.Run(
                        0,
                        false,
                        "plan",
                        request.version(),
                        readAt,
                        readAt,
                        request.shard(),
                        source.hubs()),
                    clusters,
                    source.inventory().unread(),
                    request.rulebook().rules(),
                    0));
    Set<String> hubs =
        source.inventory().outlines().stream()
            .flatMap(each -> Stream.ofNullable(each.id().management()))
            .collect(Collectors.toSet());
    announcer.storeOutages(report, new RunEvidence(inputs, hubs, Map.of()));
    announcer.page(report);
    down =
        clusters.stream()
            .filter(each -> each.health() == Health.DOWN)
            .collect(Collectors.toMap(ClusterReport::clusterId, each -> each));
  }
}
