package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.LaunchError;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.rules.health.NodeNotReady;
import io.hcpreconciler.rules.placement.RouterNoSpare;
import io.hcpreconciler.rules.placement.RouterUnschedulable;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A NodePool that has had fewer nodes than it wants for too long. */
final class NodePoolShort implements NodePoolRule {
  static final String ID = "topology/nodepool-short";

  private static final RuleDeclaration RULE =
      NodePoolRule.declare(ID, "A NodePool has fewer nodes than it asks for")
          .uses(Input.AGENTS, Input.STORAGE_CLASSES, Input.NODES)
          .quietWhenSkipped()
          .atRuntime()
          .explains(NodePoolShort::tookTheNode, NodeNotReady.ID)
          .explains(NodePoolShort::haveOneCause, ID)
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
    return Optional.of(problem(cluster, pool, since.get()));
  }

  private static boolean wouldHelp(Cluster cluster, Problem cause, Problem symptom) {
    NodePool pool = new NodePool(cause.subject());
    return MissingNodes.explain(cluster, Workers.from(cluster, pool, pool.missingNodes()), symptom);
  }

  static String listMachines(Cluster cluster) {
    return "See each machine's state: kubectl -n "
        + Shell.quote(cluster.hostedCluster().orElseThrow().controlPlaneNamespace())
        + " get machines.cluster.x-k8s.io";
  }

  private static boolean haveOneCause(Cluster cluster, Problem cause, Problem symptom) {
    Optional<LaunchError> error = error(new NodePool(cause.subject()));
    return error.filter(each -> each.is(LaunchError.Trait.COMMON)).isPresent()
        && error.equals(error(new NodePool(symptom.subject())));
  }

  private static boolean tookTheNode(Cluster cluster, Problem cause, Problem symptom) {
    NodePool pool = new NodePool(cause.subject());
    return error(pool)
        .filter(error -> NodePoolRule.tookTheNode(cluster, pool, error, symptom))
        .isPresent();
  }

  private static Optional<LaunchError> error(NodePool pool) {
    return pool.machineError().flatMap(said -> LaunchError.of(said, Platform.of(pool.platform())));
  }

  private static Problem problem(Cluster cluster, NodePool pool, Instant since) {
    Optional<LaunchError> error = error(pool);
    List<Node> down =
        cluster.ifSeen(Input.NODES).stream().map(Node::new).filter(Node::isDown).toList();
    boolean lacksOnlyThose =
        error.isEmpty()
            && down.stream().filter(node -> pool.mayOwn(node, cluster.nodePools())).count()
                >= pool.missingNodes();
    Diagnosis diagnosis =
        error
            .map(
                cause ->
                    Diagnosis.ofError(cluster, pool, cause, pool.machineError().orElseThrow(), ""))
            .orElseGet(() -> lacksOnlyThose ? Diagnosis.ofNodesDown() : Diagnosis.ofWaiting(pool));
    Problem.Builder problem =
        Problem.error(
                RULE,
                pool.resource(),
                "NodePool %s has %d of %s: %s"
                    .formatted(
                        pool.name(),
                        pool.nodes().orElse(0),
                        Words.count(pool.size().min(), "node"),
                        diagnosis.why()))
            .field(pool.sizeField())
            .evidence(
                pool.complaints().stream()
                    .map(each -> each.type() + "=False " + Diagnosis.quote(each))
                    .toList())
            .evidence("Short since " + since)
            .breaks(MissingNodes.harm(cluster));
    if (lacksOnlyThose) {
      // One finding tells of the nodes of every pool, and any of them can be its subject.
      down.forEach(node -> problem.blames(node.resource()));
    }
    return diagnosis
        .addTo(problem)
        .otherwise("Let the machines become nodes", diagnosis.advice(), listMachines(cluster));
  }

  private static Optional<Verdict> unsure(NodePool pool, String why) {
    return Optional.of(new Verdict.Unsure("NodePool " + pool.name() + " " + why));
  }
}
