package io.hcpreconciler.job;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Happening;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.support.Durations;
import io.hcpreconciler.timeline.Timeline;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Function;

/** Takes one cluster's snapshot, and runs the rules on it within their time. */
record ClusterProcessor(Source source, Rulebook rulebook, Duration forRules, Clock clock) {
  /** The job's own threads use the database, which an interrupt would close. */
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("rules-%d").build());

  /**
   * What is given up, in turn. A tenant's objects go first, so that its control plane is still
   * judged.
   */
  private static final List<Set<Input.Place>> DISPENSABLE =
      List.of(EnumSet.of(Input.Place.CLUSTER), EnumSet.allOf(Input.Place.class));

  ClusterProcessor(RunRequest request, Clock clock) {
    this(request.source(), request.rulebook(), request.limits().forRules(), clock);
  }

  ClusterReport process(ClusterId id, Consumer<Cluster> observer) {
    return source.use(id, examining(observer));
  }

  /** The same, without the logs. */
  ClusterReport poll(ClusterId id, Consumer<Cluster> observer) {
    return source.poll(id, examining(observer));
  }

  private Function<Cluster, ClusterReport> examining(Consumer<Cluster> observer) {
    Instant readAt = clock.instant();
    return cluster -> {
      observer.accept(cluster);
      ClusterReport report = examine(cluster, readAt);
      return report.health().isBroken() ? withTimeline(cluster, report) : report;
    };
  }

  /** A timeline that cannot be made in time must not cost a broken cluster its verdict. */
  private ClusterReport withTimeline(Cluster cluster, ClusterReport report) {
    Future<List<Happening>> lines = THREADS.submit(() -> Timeline.brief(cluster, report));
    try {
      return report.withTimeline(Uninterruptibles.getUninterruptibly(lines, forRules));
    } catch (TimeoutException | ExecutionException e) {
      lines.cancel(true);
      return report;
    }
  }

  ClusterReport examine(Cluster whole, Instant readAt) {
    Cluster cluster = whole;
    for (Set<Input.Place> places : DISPENSABLE) {
      Cluster tried = cluster;
      Future<ClusterReport> report = THREADS.submit(() -> rulebook.examine(tried, readAt));
      Reading failed;
      try {
        return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(report, forRules));
      } catch (TimeoutException e) {
        report.cancel(true);
        failed =
            new Reading.Failed(
                "the rules took longer than "
                    + Durations.format(forRules)
                    + ", a quarter of --cluster-timeout, over its objects");
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof OutOfMemoryError)) {
          Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
        }
        failed =
            new Reading.Failed(
                "the rules ran out of memory over its objects; raise -Xmx in JAVA_OPTS");
      }
      for (Input input : Input.planned()) {
        cluster = places.contains(input.place()) ? cluster.with(input, failed) : cluster;
      }
    }
    return rulebook.examine(cluster, readAt);
  }
}
