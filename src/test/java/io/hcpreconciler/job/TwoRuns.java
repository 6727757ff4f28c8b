package io.hcpreconciler.job;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.finding.Subject;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.store.Closing;
import io.hcpreconciler.store.TrackedFinding;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What one run has left open, for a second run to close. */
record TwoRuns(List<TrackedFinding> open) {
  static TwoRuns first(Cluster cluster) {
    return first(cluster, true);
  }

  /**
   * @param withSubjects false for the rows of an older release
   */
  static TwoRuns first(Cluster cluster, boolean withSubjects) {
    ClusterReport report = TestCluster.RULES.examine(cluster, cluster.now());
    Set<Input> inputs = Input.planned().stream().filter(cluster::has).collect(Collectors.toSet());
    return new TwoRuns(
        report.findings().stream()
            .map(
                each ->
                    new TrackedFinding(
                        cluster.id().key(),
                        new Notice(
                            Notice.Event.NEW,
                            report.id(),
                            report.management(),
                            null,
                            each.fingerprint(),
                            each.rule(),
                            each.severity(),
                            each.message(),
                            null,
                            null,
                            null,
                            withSubjects ? Subject.of(report, each, inputs, Set.of()) : null),
                        each.causedBy() != null,
                        false,
                        cluster.now(),
                        cluster.now(),
                        true,
                        Set.of()))
            .toList());
  }

  Map<String, String> then(Cluster cluster) {
    return then(cluster, TestCluster.RULES);
  }

  /** By "rule object": listed, open, cured, gone, or "superseded by" an object. */
  Map<String, String> then(Cluster cluster, Rulebook rules) {
    ClusterReport report = rules.examine(cluster, cluster.now());
    Map<String, Finding> listed =
        report.findings().stream().collect(Collectors.toMap(Finding::fingerprint, each -> each));
    Map<String, Closing> closings =
        new Closings(rules, report, open, true, Set.of(), Set.of()).after(cluster, report);
    Map<String, String> fates = new TreeMap<>();
    for (TrackedFinding tracked : open) {
      Notice was = tracked.finding();
      Closing closing = closings.get(was.fingerprint());
      String fate = listed.containsKey(was.fingerprint()) ? "listed" : "open";
      if (closing instanceof Closing.Superseded superseded) {
        fate = "superseded by " + listed.get(superseded.by()).object().name();
      } else if (closing != null) {
        fate = closing instanceof Closing.Cured ? "cured" : "gone";
      }
      String object = was.subject() == null ? "" : " " + was.subject().object().name();
      fates.merge(was.rule() + object, fate, (one, other) -> one + ", " + other);
    }
    return fates;
  }
}
