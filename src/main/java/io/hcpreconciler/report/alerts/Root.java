package io.hcpreconciler.report.alerts;

import io.hcpreconciler.finding.Alert.Urgency;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.SharedCause;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An open error or warning that is nobody's symptom. */
record Root(ClusterReport cluster, Finding finding) {
  /** The most urgent first. */
  static List<Root> in(Report report) {
    return report.clusters().stream()
        .flatMap(
            cluster ->
                cluster.open().stream()
                    .filter(each -> each.causedBy() == null && each.severity() != Severity.INFO)
                    .map(each -> new Root(cluster, each)))
        .sorted(Comparator.comparing(Root::urgency))
        .toList();
  }

  String fingerprint() {
    return finding.fingerprint();
  }

  /** A cluster's other troubles do not page again when it goes down. */
  Urgency urgency() {
    if (finding.outage() && cluster.health() == Health.DOWN) {
      return Urgency.CRITICAL;
    }
    return finding.severity() == Severity.ERROR ? Urgency.ERROR : Urgency.WARNING;
  }

  /** Its own fingerprint, and those of its symptoms. */
  Stream<String> chain() {
    return Stream.concat(Stream.of(finding), cluster.symptomsOf(finding).stream())
        .map(Finding::fingerprint);
  }

  /** The id of the incident, if another cluster had the same cause. */
  @Nullable String shared() {
    SharedCause cause = finding.shared();
    return cause == null ? null : Incident.idOf(cluster, cause);
  }

  boolean isSeenInFull() {
    return cluster.status() != ClusterReport.Status.INCOMPLETE;
  }

  String clusterName() {
    return cluster.id() + (cluster.folder() == null ? "" : " in " + cluster.folder());
  }
}
