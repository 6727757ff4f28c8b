package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.Source;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** One cluster's snapshot, and what a plan would report of it. It needs no job and no state. */
public record Examination(Cluster cluster, ClusterReport report) {
  public static Examination of(
      ClusterId id, Source source, Rulebook rulebook, Duration forRules, Clock clock) {
    ClusterProcessor processor = new ClusterProcessor(source, rulebook, forRules, clock);
    Instant readAt = clock.instant();
    Examination alone =
        source.use(id, cluster -> new Examination(cluster, processor.examine(cluster, readAt)));
    List<ClusterId> troubled = alone.report.health() == Health.HEALTHY ? List.of() : List.of(id);
    return new Examination(
        alone.cluster, rulebook.examineFleet(source.fleet(troubled)).apply(alone.report));
  }
}
