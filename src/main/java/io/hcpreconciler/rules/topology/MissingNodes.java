package io.hcpreconciler.rules.topology;

import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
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
  private MissingNodes() {}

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
