package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.rules.placement.RouterNoSpare;
import io.hcpreconciler.rules.placement.RouterUnschedulable;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** A NodePool that has had fewer nodes than it wants for too long. */
final class NodePoolShort implements NodePoolRule {
  static final String ID = "topology/nodepool-short";

  private static final RuleDeclaration RULE =
      NodePoolRule.declare(ID, "A NodePool has fewer nodes than it asks for")
          .uses(
              Stream.of(Input.values())
                  .filter(input -> input.compareTo(Input.POOL_MACHINES) >= 0)
                  .toList())
          .uses(Input.MANAGEMENT_NETWORK)
          .quietWhenSkipped()
          .atRuntime()
          .explains(NodePoolShort::wouldHelp, RouterUnschedulable.ID, RouterNoSpare.ID);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Optional<Verdict> judge(
      NodePool pool, HostedCluster hosted, Cluster cluster, Thresholds thresholds) {
    if (!pool.hasMachines()
        || pool.size().min() == 0
        || (pool.nodes().isPresent() && pool.missingNodes() == 0)) {
      return Optional.empty();
    }
    if (pool.nodes().isEmpty()) {
      return unsure(pool, "has no status");
    }
    if (!hosted.isInstalled()) {
      return unsure(pool, "cannot have nodes before the control plane is up");
    }
    Optional<Instant> since = pool.shortSince();
    if (since.isEmpty()) {
      return unsure(pool, "is short of nodes, and no condition says since when");
    }
    if (Workers.isStarting(pool, cluster.now(), thresholds)) {
      return Optional.empty();
    }
    return Optional.of(
        problem(pool, hosted, since.get(), pool.failure().orElse(pool.complaints().get(0))));
  }

  private static boolean wouldHelp(Cluster cluster, Problem cause, Problem symptom) {
    NodePool pool = new NodePool(cause.subject());
    return MissingNodes.explain(cluster, Workers.from(cluster, pool, pool.missingNodes()), symptom);
  }

  private static Problem problem(
      NodePool pool, HostedCluster hosted, Instant since, Condition reason) {
    LaunchError cause = LaunchError.of(said(reason));
    String why =
        cause != LaunchError.OTHER
            ? cause.phrase()
            : reason.type()
                + " is False"
                + (reason.reason().isEmpty() ? "" : " (" + reason.reason() + ")");
    return Problem.error(
            RULE,
            pool.resource(),
            "NodePool %s has %d of %s: %s"
                .formatted(
                    pool.name(),
                    pool.nodes().orElse(0),
                    Words.count(pool.size().min(), "node"),
                    why))
        .field(pool.sizeField())
        .evidence("Short since " + since)
        .evidence(
            pool.complaints().stream().map(each -> each.type() + "=False " + said(each)).toList())
        .otherwise(
            "Remove what keeps the machines from joining",
            cause.advice(),
            "See each machine's state: kubectl -n "
                + Shell.quote(hosted.controlPlaneNamespace())
                + " get machines.cluster.x-k8s.io");
  }

  private static String said(Condition condition) {
    return condition.reason() + (condition.message().isEmpty() ? "" : ": " + condition.message());
  }

  private static Optional<Verdict> unsure(NodePool pool, String why) {
    return Optional.of(new Verdict.Unsure("NodePool " + pool.name() + " " + why));
  }
}
