package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.Source;
import java.time.Clock;
import java.time.Instant;
import org.springframework.batch.infrastructure.item.ItemProcessor;

/** Takes one cluster's snapshot, and runs the rules on it. */
record ClusterProcessor(Source source, Rulebook rulebook, Clock clock)
    implements ItemProcessor<ClusterId, ClusterReport> {
  @Override
  public ClusterReport process(ClusterId id) {
    Instant readAt = clock.instant();
    return rulebook.examine(source.load(id), readAt);
  }
}
