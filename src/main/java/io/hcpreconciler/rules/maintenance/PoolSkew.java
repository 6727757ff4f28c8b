package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Version;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.util.Optional;
import java.util.stream.Stream;

/** A pool that the control plane's upgrade would leave too far behind. */
record PoolSkew(Release target) implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/version-skew",
              "An upgrade would leave a NodePool more than three minor releases behind")
          .needs(Input.HOSTED_CLUSTER, Input.NODE_POOLS);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    boolean isMinor = target.isMinorUpgradeOf(cluster.hostedCluster().orElseThrow());
    return cluster.nodePools().stream()
        .filter(pool -> isMinor && pool.size().max() > 0)
        .flatMap(pool -> judge(pool).stream());
  }

  private Optional<Verdict> judge(NodePool pool) {
    Optional<Version> own =
        Version.of(Json.text(pool.resource().json(), "/status/version"))
            .or(() -> Version.of(pool.version()));
    if (own.isEmpty()) {
      return Optional.of(
          new Verdict.Unsure("only a digest names the release of NodePool " + pool.name()));
    }
    int behind = target.version().minorsAhead(own.get());
    return behind <= NodePool.MOST_MINORS_BEHIND
        ? Optional.empty()
        : Optional.of(
            Problem.error(
                    RULE,
                    pool.resource(),
                    "NodePool %s is on %s, and would be %d minor releases behind its control plane"
                        .formatted(pool.name(), own.get(), behind))
                .field(NodePool.RELEASE)
                .otherwise(
                    "Upgrade NodePool " + pool.name() + " first",
                    "Set its spec.release.image to the cluster's present release: "
                        + Kubectl.command("edit", pool.resource())));
  }
}
