package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.store.Results;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.batch.core.scope.context.ChunkContext;
import org.springframework.batch.core.step.StepContribution;
import org.springframework.batch.core.step.tasklet.Tasklet;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;

/** Compares the whole inventory, so that a shard or a narrowed run sees every collision. */
record FleetTasklet(Source source, Rulebook rulebook, Results results) implements Tasklet {
  @Override
  public RepeatStatus execute(StepContribution contribution, ChunkContext context) {
    Map<ClusterId, List<Finding>> found = rulebook.examineFleet(source.inventory().outlines());
    for (ClusterReport result : found.isEmpty() ? List.<ClusterReport>of() : results.all()) {
      List<Finding> extra = found.getOrDefault(result.clusterId(), List.of());
      if (!extra.isEmpty() && result.status() != ClusterReport.Status.SKIPPED) {
        Map<String, Finding> merged = new HashMap<>();
        Stream.concat(result.findings().stream(), extra.stream())
            .forEach(finding -> merged.put(finding.fingerprint(), finding));
        results.save(result.withFindings(List.copyOf(merged.values())));
      }
    }
    return RepeatStatus.FINISHED;
  }
}
