package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.Rejection.Obstacle;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Routers that have no node to run on, for any reason that has no rule of its own. */
final class RouterUnschedulable implements RouterRule {

  private static final RuleDeclaration RULE =
      RouterRule.declare(
              "placement/router-unschedulable",
              "Fewer nodes can take a router than there are routers")
          // Nodes are missing in every install, and cordoned in every upgrade.
          .atRuntime();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Optional<Verdict> judge(Routers routers, Cluster cluster, Thresholds thresholds) {
    Placement placement = routers.place();
    if ((placement.fits() && routers.refusals().isEmpty())
        || RouterPinned.applies(routers)
        || RouterPortConflict.applies(routers)) {
      return Optional.empty();
    }
    if (!placement.fallsShort()) {
      return isStuck(routers, cluster, thresholds)
          ? Optional.of(unexplained(routers, cluster, placement))
          : placement.doubt().map(doubt -> RouterRule.unsure(routers, doubt));
    }
    if (routers.nodes().isEmpty() && cluster.id().isHosted() && !cluster.has(Input.NODE_POOLS)) {
      return Optional.of(
          RouterRule.unsure(
              routers,
              "there are no nodes, and only the NodePools could tell whether any are wanted"));
    }
    List<Node> coming = Workers.onTheirWay(cluster, thresholds);
    if (!coming.isEmpty() && routers.on(Workers.joined(cluster, coming)).place().fits()) {
      return Optional.of(
          RouterRule.unsure(routers, "the nodes that its routers need are still starting"));
    }
    if (routers.placeOn(Workers.afterUpdates(cluster, thresholds)).fits()) {
      return Optional.of(
          RouterRule.unsure(
              routers, "a NodePool's update has drained a node that its routers need"));
    }
    return Optional.of(shortfall(routers, cluster, thresholds));
  }

  /** A rollout excuses a refused pod until its deadline, and no longer. */
  private static boolean isStuck(Routers routers, Cluster cluster, Thresholds thresholds) {
    Duration patience =
        Collections.max(List.of(thresholds.stuckAfter(), routers.progressDeadline()));
    return routers.refusals().values().stream()
        .flatMap(refusal -> refusal.since().stream())
        .anyMatch(since -> !cluster.now().isBefore(since.plus(patience)));
  }

  private static Problem shortfall(Routers routers, Cluster cluster, Thresholds thresholds) {
    Placement placement = routers.place();
    Shortfall shortfall = new Shortfall(routers, placement);
    // A cordon does not stop the routers that run. It only keeps them from being replaced.
    boolean stillServing =
        routers.readyPods() >= routers.replicas()
            && routers.refusals().isEmpty()
            && routers
                .placeOn(
                    routers.nodes().stream()
                        .map(node -> node.isDown() ? node : node.inService())
                        .toList())
                .fits();
    String fit =
        placement.most() == 0
            ? "No node can take the "
            : "There is room for only " + placement.most() + " of ";
    Problem.Builder problem =
        Problem.of(
                RULE,
                stillServing ? Severity.WARNING : Severity.ERROR,
                routers.controller().resource(),
                fit + routers.describe() + ": " + shortfall.reasons())
            .field(IngressController.PLACEMENT)
            .evidence(RouterRule.evidence(routers))
            .since(RouterRule.since(routers))
            .nodes(placement.picture("router"));
    if (stillServing) {
      problem.evidence("Every router still runs, but not all could be replaced");
    }
    RouterPatches patches = new RouterPatches(routers, cluster, thresholds).tolerate();
    return (placement.selectedNodes().isEmpty() ? patches.unpin() : patches)
        .orElse(
            problem,
            "Give the routers "
                + Words.count(routers.replicas() - placement.most(), "more node")
                + " to run on",
            shortfall.instructions());
  }

  /** The scheduler has the last word, also where the model sees room. */
  private static Problem unexplained(Routers routers, Cluster cluster, Placement placement) {
    Placement asItIs = routers.placeWithoutPreemption();
    Instant since = RouterRule.since(routers).orElseThrow();
    String why =
        asItIs.fallsShort()
            ? "They fit only if other pods give way, and none has"
            : "No patch is offered: "
                + placement
                    .doubt()
                    .orElse(
                        cluster.has(Input.PODS)
                            ? "the scheduling model sees room"
                            : "the nodes' other pods were not seen");
    return Problem.error(
            RULE,
            routers.controller().resource(),
            "The scheduler has refused a router of %s since %s"
                    .formatted(routers.controller().name(), since)
                + (asItIs.barredBy(Obstacle.RESOURCES).isEmpty()
                    ? ""
                    : ": " + new Shortfall(routers, asItIs).reasons()))
        .field(IngressController.PLACEMENT)
        .evidence(RouterRule.evidence(routers))
        .evidence(why)
        .nodes(asItIs.picture("router"))
        .since(Optional.of(since))
        .otherwise(
            "Make room for the router on a node that it selects",
            "kubectl -n openshift-ingress describe "
                + Shell.quote("pod/" + routers.refusals().keySet().iterator().next()),
            "Check that the ingress operator is running, and has carried the spec over to the router Deployment.");
  }
}
