package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.SinceLastRun;
import io.hcpreconciler.store.Closing;
import io.hcpreconciler.store.OpenFindings;
import io.hcpreconciler.store.RunEvidence;
import io.hcpreconciler.store.TrackedFinding;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares a run with the findings that were open before it. */
final class News {
  private News() {}

  static SinceLastRun since(
      Instant lastRun,
      List<TrackedFinding> before,
      List<ClusterReport> clusters,
      RunEvidence evidence) {
    Set<String> known =
        before.stream()
            // This run has stored some itself, if it paged before its end.
            .filter(each -> !each.since().isAfter(lastRun))
            .map(each -> each.finding().fingerprint())
            .collect(Collectors.toSet());
    return new SinceLastRun(
        lastRun,
        clusters.stream()
            .flatMap(cluster -> cluster.open().stream())
            .filter(finding -> !OpenFindings.isNoLongerFound(finding))
            .map(Finding::fingerprint)
            .filter(fingerprint -> !known.contains(fingerprint))
            .toList(),
        before.stream()
            .filter(TrackedFinding::isFault)
            .map(TrackedFinding::finding)
            .filter(each -> evidence.closings().get(each.fingerprint()) instanceof Closing.Cured)
            .map(
                each ->
                    new SinceLastRun.Cured(
                        each.cluster(), each.management(), each.rule(), each.message()))
            .toList());
  }
}
