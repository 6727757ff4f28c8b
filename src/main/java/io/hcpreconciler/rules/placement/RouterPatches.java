package io.hcpreconciler.rules.placement;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.rules.Proposal;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.Rejection;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The changes to an IngressController that may place its routers. Each is tried on a copy first.
 */
final class RouterPatches {
  private RouterPatches() {}

  static Optional<Proposal> unpin(Routers routers, Cluster cluster) {
    return routers
        .controller()
        .pinnedTo()
        .flatMap(
            host ->
                proven(
                    routers,
                    cluster,
                    "Drop the hostname selector",
                    "If *.apps resolves to %s alone, point DNS or the load balancer at every node that can take a router first: the routers may leave %s."
                            .formatted(host, host)
                        + (routers.replicas() > 1
                            ? " If the pin is deliberate, keep it and set replicas: 1 instead."
                            : ""),
                    routers.controller().unpin()));
  }

  /**
   * For the commonest slip on dedicated nodes: they are selected, and their taint was forgotten.
   * Nodes that are selected only by default were tainted to keep pods like these away.
   */
  static Optional<Proposal> tolerate(Routers routers, Cluster cluster, Placement placement) {
    Set<String> selectedBy = routers.controller().nodeSelector().orElse(Map.of()).keySet();
    List<Node> tainted = placement.barredBy(Rejection.Obstacle.TAINT);
    if (Set.of("kubernetes.io/os", Node.WORKER).containsAll(selectedBy)
        || tainted.stream().anyMatch(Node::isControlPlane)) {
      return Optional.empty();
    }
    List<Node.Taint> taints =
        tainted.stream()
            .flatMap(node -> routers.pod().untolerated(node).stream())
            .filter(taint -> !taint.isPassing())
            .distinct()
            .toList();
    return taints.isEmpty()
        ? Optional.empty()
        : proven(
            routers,
            cluster,
            "Tolerate " + Words.list(taints.stream().map(Node.Taint::display).toList()),
            "The routers restart, and may move to %s. Check that the taint was not meant to keep them off, and that traffic reaches those nodes."
                .formatted(Words.list(tainted.stream().map(Node::name).toList())),
            routers.controller().tolerate(taints));
  }

  /** Asks the model itself: during an upgrade, the rule that would object is not run. */
  private static Optional<Proposal> proven(
      Routers routers, Cluster cluster, String summary, String risk, List<PatchOp> patch) {
    Step.Patch step = new Step.Patch(routers.controller().resource(), patch);
    return Projection.apply(List.of(step), cluster)
        .filter(patched -> routers.on(patched).provablyFit())
        .map(
            patched ->
                new Proposal.Patches(
                    Remedy.Mode.REVIEW,
                    summary,
                    risk,
                    List.of(step),
                    routers::retried,
                    after -> routers.on(after).outlook()));
  }
}
