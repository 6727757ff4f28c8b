package io.hcpreconciler.rules.topology;

import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.placement.RouterNoSpare;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.stream.Collectors;

/** Tells whether nodes that should be there, and are not, are why routers lack a place. */
final class MissingNodes {
  /** The operators run two replicas on separate workers, and the machine API asks for two. */
  private static final int ENOUGH_WORKERS = 2;

  private MissingNodes() {}

  /**
   * What machines without a node put out of order. Beside enough workers that is nothing: a Machine
   * that failed months ago is not why an operator fails today.
   */
  static Part[] harm(Cluster cluster) {
    long workers =
        cluster.id().isHosted()
            ? cluster.nodePools().stream().mapToLong(pool -> pool.nodes().orElse(0)).sum()
            : cluster.ifSeen(Input.NODES).stream()
                .map(Node::new)
                .filter(node -> node.runsWorkloads() && !node.isDown())
                .count();
    return workers < ENOUGH_WORKERS ? new Part[] {Part.NODES} : new Part[0];
  }

  /**
   * Whether the subject of a finding about nodes has fallen silent, as one without an instance
   * does.
   */
  static boolean isSilent(Problem symptom) {
    return new Node(symptom.subject()).hasStoppedReporting();
  }

  static boolean explain(Cluster cluster, List<Node> missing, Problem symptom) {
    if (missing.isEmpty()) {
      return false;
    }
    Routers routers = new Routers(cluster, new IngressController(symptom.subject()));
    Placement now = routers.place();
    Placement with = routers.on(Workers.joined(cluster, missing)).place();
    boolean helps = with.usableNodes().size() > now.usableNodes().size();
    // Nodes that are there but cordoned or tainted are a fault with a cure of its own.
    return helps
        && (symptom.rule().equals(RouterNoSpare.ID)
            || (now.fallsShort()
                && now.selectedNodes().stream().filter(node -> !node.isDown()).count()
                    < routers.replicas()));
  }

  /** The cluster once the nodes have joined, and the scheduler has had another go. */
  static Cluster arrive(Cluster cluster, List<Node> nodes) {
    Cluster after = Workers.joined(cluster, nodes);
    for (Routers routers : Routers.in(cluster)) {
      after = routers.retried(after);
    }
    return after;
  }

  /** What the model can vouch for about the routers, to follow a proof's first clause. */
  static String outlook(Cluster cluster) {
    return Routers.in(cluster).stream()
        .filter(routers -> cluster.has(Input.NODES) && routers.provablyFit())
        .map(routers -> "; " + routers.outlook())
        .collect(Collectors.joining());
  }
}
