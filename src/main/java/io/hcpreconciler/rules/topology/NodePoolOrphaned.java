package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import java.util.stream.Stream;

/** A NodePool whose HostedCluster does not exist. */
final class NodePoolOrphaned implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "topology/nodepool-orphaned", "A NodePool names a HostedCluster that does not exist")
          .needs(Input.HOSTED_CLUSTER, Input.NODE_POOLS);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    return cluster.hostedCluster().isPresent()
        ? Stream.empty()
        : cluster.nodePools().stream().map(NodePoolOrphaned::problem);
  }

  private static Problem problem(NodePool pool) {
    String namespace = pool.resource().namespace();
    return Problem.error(
            RULE,
            pool.resource(),
            "NodePool %s belongs to HostedCluster %s, which does not exist"
                .formatted(pool.name(), pool.clusterName()))
        .field(NodePool.CLUSTER_NAME)
        .evidence("A NodePool's cluster must be in its own namespace, " + namespace)
        .otherwise(
            "Create the cluster, or remove the NodePool",
            "See which clusters there are: kubectl -n "
                + Shell.quote(namespace)
                + " get hostedclusters",
            "spec.clusterName is immutable. If it is misspelt, create the NodePool again with the right name.",
            "If the cluster is gone for good: " + Kubectl.command("delete", pool.resource()));
  }
}
