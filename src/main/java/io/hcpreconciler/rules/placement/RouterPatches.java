package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.rules.Proposal;
import io.hcpreconciler.scheduling.Rejection;
import io.hcpreconciler.scheduling.routers.DnsTargets;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The changes to an IngressController that may place its routers. Each is tried on a copy first,
 * and none may take the routers off the nodes that DNS leads to.
 */
final class RouterPatches {
  private final Routers routers;
  private final Cluster cluster;
  private final DnsTargets targets;
  private final Optional<String> obstacle;
  private final List<Proposal> proposals = new ArrayList<>();
  private boolean wouldLeaveTargets;

  RouterPatches(Routers routers, Cluster cluster, Thresholds thresholds) {
    this.obstacle = routers.obstacle(thresholds.stuckAfter());
    this.routers = routers;
    this.cluster = cluster;
    this.targets = DnsTargets.of(routers, cluster);
  }

  /** Where DNS leads to the pinned node alone, that is why it was pinned. */
  RouterPatches unpin() {
    String host = routers.controller().pinnedTo().orElse("");
    if (targets.areThePinAlone()) {
      wouldLeaveTargets = true;
    } else if (!host.isEmpty()) {
      String risk =
          targets.nodes().isEmpty()
              ? "If *.apps resolves to %s alone, point DNS or the load balancer at every node that can take a router first: the routers may leave %s."
                  .formatted(host, host)
              : "The routers restart, and may leave %s.".formatted(host);
      propose(
          "Drop the hostname selector",
          routers.replicas() > 1
              ? risk + " If the pin is deliberate, keep it and set replicas: 1 instead."
              : risk,
          routers.controller().unpin());
    }
    return this;
  }

  /** The routers without a node go first when a Deployment shrinks. */
  RouterPatches keepPin() {
    int room = routers.place().fewest();
    if (targets.includePin() && room > 0) {
      String host = routers.controller().pinnedTo().orElseThrow();
      propose(
          "Keep the pin and run %s, since DNS leads to %s"
              .formatted(Words.count(room, "router"), host),
          "Ingress still depends on %s, and a router there that is of an older revision restarts once. For high availability, point DNS or a load balancer at every node that can take a router, then drop the pin and set replicas back to %d."
              .formatted(host, routers.replicas()),
          routers.controller().scaleTo(room));
    }
    return this;
  }

  /**
   * For the commonest slip on dedicated nodes: they are selected, and their taint was forgotten.
   * Nodes that are selected only by default were tainted to keep pods like these away.
   */
  RouterPatches tolerate() {
    Set<String> selectedBy = routers.controller().nodeSelector().orElse(Map.of()).keySet();
    List<Node> tainted = routers.place().barredBy(Rejection.Obstacle.TAINT);
    List<Node.Taint> taints =
        tainted.stream()
            .flatMap(node -> routers.pod().untolerated(node).stream())
            .filter(taint -> !taint.isPassing())
            .distinct()
            .toList();
    if (!taints.isEmpty()
        && !Set.of("kubernetes.io/os", Node.WORKER).containsAll(selectedBy)
        && tainted.stream().noneMatch(Node::isControlPlane)) {
      propose(
          "Tolerate " + Words.list(taints.stream().map(Node.Taint::display).toList()),
          "The routers restart, and may move to %s. Check that the taint was not meant to keep them off, and that traffic reaches those nodes."
              .formatted(Words.list(tainted.stream().map(Node::name).toList())),
          routers.controller().tolerate(taints));
    }
    return this;
  }

  /** Ends the problem with the patches that were found, or else with what a person must do. */
  Problem orElse(Problem.Builder problem, String summary, List<String> instructions) {
    targets.evidence().ifPresent(problem::evidence);
    List<String> steps = new ArrayList<>(instructions);
    if (wouldLeaveTargets) {
      steps.add(
          0,
          "DNS leads to %s, so ingress goes down if the routers leave. Before you move them, point DNS or a load balancer at every node that can take a router."
              .formatted(targets.names()));
    }
    if (obstacle.isPresent()) {
      steps.add(0, "No patch can take effect until this is mended: " + obstacle.get());
      return problem.otherwise("First get the ingress operator to act on the spec again", steps);
    }
    proposals.forEach(problem::propose);
    return problem.otherwise(summary, steps);
  }

  /** Asks the model itself: during an upgrade, the rule that would object is not run. */
  private void propose(String summary, String risk, List<PatchOp> patch) {
    List<Step.Patch> steps = List.of(new Step.Patch(routers.controller().resource(), patch));
    Routers moved =
        Projection.apply(steps, cluster).map(routers::on).filter(Routers::provablyFit).orElse(null);
    if (moved == null) {
      return;
    } else if (!targets.stayServedBy(moved)) {
      wouldLeaveTargets = true;
      return;
    }
    proposals.add(
        new Proposal.Patches(
            Remedy.Mode.REVIEW,
            summary,
            risk,
            steps,
            routers::redeployed,
            after -> routers.on(after).outlook()));
  }
}
