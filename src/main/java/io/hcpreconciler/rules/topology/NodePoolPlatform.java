package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.snapshot.Cluster;
import java.util.Optional;

/** A NodePool for another platform than its cluster's. */
final class NodePoolPlatform implements NodePoolRule {
  private static final RuleInfo INFO =
      RuleInfo.hosted("topology/nodepool-platform", "A NodePool's platform is not its cluster's");

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Optional<Problem> judge(
      NodePool pool, HostedCluster hosted, Cluster cluster, Thresholds thresholds) {
    if (pool.platform().isEmpty()
        || hosted.platform().isEmpty()
        || pool.platform().equalsIgnoreCase(hosted.platform())) {
      return Optional.empty();
    }
    return Optional.of(
        Problem.error(
                INFO,
                pool.resource(),
                "NodePool %s is for %s, but its cluster is on %s"
                    .formatted(pool.name(), pool.platform(), hosted.platform()))
            .field(NodePool.PLATFORM)
            .evidence(
                "The control plane runs a machine provider for " + hosted.platform() + " only")
            .otherwise(
                "Replace the NodePool with one for " + hosted.platform(),
                "spec.platform.type is immutable. Create a NodePool with the type "
                    + hosted.platform()
                    + " and that platform's settings.",
                "Then remove this one: " + Kubectl.command("delete", pool.resource())));
  }
}
