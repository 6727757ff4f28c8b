package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A cluster that is not seen working, or is paused, before its release is changed.
 *
 * @param now what a plan says of it
 */
record UnwellBeforeUpgrade(ClusterReport now) implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/unwell-before-upgrade",
              "A cluster that is to be upgraded is broken or paused")
          .needs(Input.HOSTED_CLUSTER);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    HostedCluster hosted = cluster.hostedCluster().orElseThrow();
    String explain = "See why: hcp-reconciler explain " + Shell.quote(now.id());
    if (now.health().isBroken()) {
      Optional<Finding> cause = now.causes().stream().min(Finding.ORDER);
      return Stream.of(
          Problem.error(
                  RULE,
                  hosted.resource(),
                  "It is "
                      + now.health().kebab()
                      + " now"
                      + cause.map(each -> ": " + each.message()).orElse(""))
              .otherwise(
                  cause.map(Finding::remedy).map(Remedy::summary).orElse("Cure it first"),
                  explain));
    } else if (hosted.isPaused(cluster.now())) {
      return Stream.of(
          Problem.error(RULE, hosted.resource(), "It is paused, so HyperShift would not begin")
              .otherwise("Ask who paused it, and resume it", "Remove its spec.pausedUntil."));
    }
    return now.health() == Health.HEALTHY ? Stream.empty() : Stream.of(new Verdict.Unsure(doubt()));
  }

  private String doubt() {
    return now.health() == Health.PROGRESSING
        ? "an install, an upgrade or a rollout is still under way"
        : "it was not seen working"
            + now.unchecked().stream().findFirst().map(each -> ": " + each.reason()).orElse("");
  }
}
