package io.hcpreconciler.rules.health;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.rules.InstallGrace;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.recovery.Outages;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Durations;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.stream.Stream;

/** Control plane workloads that are down, and that the recovery rules do not judge yet. */
final class ComponentDown implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "health/component-down",
              "A control plane workload is down, but not yet for long enough to be restarted")
          .needs(Input.CONTROL_PLANE_PODS)
          .uses(Outages.INPUTS)
          .uses(Input.CLUSTER_VERSION)
          .bearsOnHealth()
          .quietWhenSkipped();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    boolean changing = InstallGrace.of(cluster, thresholds).isPresent();
    if (changing && !cluster.history().hasCompleted()) {
      return Stream.empty();
    }
    // An upgrade restarts each of them.
    List<Outages.Outage> outages =
        Outages.in(cluster, thresholds).stream()
            .filter(
                outage ->
                    !outage.isCore()
                        && (changing
                            ? cluster.hasLasted(outage.since(), Grace.SHORT)
                            : !outage.isJudged()))
            .toList();
    return outages.stream()
        .limit(1)
        .map(
            first ->
                Problem.of(
                        RULE,
                        changing
                            ? Grace.severity(cluster, first.since(), thresholds.stuckAfter())
                            : Severity.WARNING,
                        first.subject(),
                        Words.list(outages.stream().map(Outages.Outage::name).toList())
                            + (outages.size() == 1 ? " has" : " have")
                            + " no Ready pod")
                    .evidence(first.evidence())
                    .breaks(Part.CONTROL_PLANE)
                    .follows(Part.API)
                    .otherwise(
                        changing
                            ? "See why its pods fail: nothing is restarted early in an upgrade"
                            : "Watch it: pods that stay stuck for "
                                + Durations.format(thresholds.stuckAfter())
                                + " get a remedy",
                        "Look at it: " + Kubectl.command("describe", first.subject())));
  }
}
