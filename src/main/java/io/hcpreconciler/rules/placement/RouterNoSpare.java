package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Routers that fit today, but not after losing one node or one zone. */
final class RouterNoSpare implements RouterRule {

  private static final RuleDeclaration RULE =
      RouterRule.declare(
              "placement/router-no-spare",
              "The routers fit today, but not after losing one node or zone")
          .atRuntime();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Optional<Problem> judge(Routers routers, Cluster cluster, Thresholds thresholds) {
    // One router, or several that may share a node, is a choice against high availability.
    if (routers.replicas() < 2 || !routers.pod().keepsReplicasApart()) {
      return Optional.empty();
    }
    Placement placement = routers.place();
    if (!placement.fits() || !routers.refusals().isEmpty() || RouterPortConflict.applies(routers)) {
      return Optional.empty();
    }
    // Only a loss that takes a router of this placement with it can matter.
    List<Node> taken =
        placement.seats().stream()
            .filter(seat -> seat.replicas() > 0)
            .map(Placement.Seat::node)
            .toList();
    return loss(routers, placement, "one node", oneBesidesTheRivals(routers, taken)::contains)
        .or(
            () ->
                zonesAtRisk(routers, taken).stream()
                    .flatMap(
                        zone ->
                            loss(
                                routers,
                                placement,
                                "zone " + zone,
                                node -> node.zone().equals(Optional.of(zone)))
                                .stream())
                    .findFirst());
  }

  /** One node, and those that the routers of other controllers are yet to take. */
  private static List<Node> oneBesidesTheRivals(Routers routers, List<Node> taken) {
    List<Node> lost = new ArrayList<>(List.of(taken.get(0)));
    for (Routers rival : routers.rivals()) {
      routers.vacanciesSharedWith(rival).stream()
          .mapToObj(routers.nodes()::get)
          .filter(node -> !lost.contains(node))
          .limit(routers.mustYieldTo(rival))
          .toList()
          .forEach(lost::add);
    }
    // Where they cannot all have one, that is a conflict and no matter of a spare.
    return routers.place().usableNodes().size() - (lost.size() - 1) < routers.replicas()
        ? lost.subList(0, 1)
        : lost;
  }

  /** None where all workers share a zone: {@code topology/workers-single-zone} says so. */
  private static List<String> zonesAtRisk(Routers routers, List<Node> taken) {
    long zones =
        routers.nodes().stream()
            .filter(Node::runsWorkloads)
            .flatMap(node -> node.zone().stream())
            .distinct()
            .count();
    return zones < 2
        ? List.of()
        : taken.stream().flatMap(node -> node.zone().stream()).distinct().sorted().toList();
  }

  private static Optional<Problem> loss(
      Routers routers, Placement placement, String what, Predicate<Node> isLost) {
    // A node that is away for maintenance comes back, and is a spare again.
    Placement after =
        routers.placeOn(
            routers.nodes().stream()
                .filter(isLost.negate())
                .map(node -> node.isDown() ? node : node.inService())
                .toList());
    if (!after.fallsShort() || (after.most() > 0 && areDedicated(routers, placement))) {
      return Optional.empty();
    }
    List<String> instructions = new ArrayList<>();
    instructions.add(
        "Add a node with the labels "
            + Selector.of(routers.pod().nodeSelector()).display()
            + (what.startsWith("zone") ? ", outside " + what + "." : "."));
    if (after.most() > 1) {
      instructions.add("Or run fewer routers: " + RouterRule.setReplicas(routers, after.most()));
    }
    return Optional.of(
        Problem.warning(
                RULE,
                routers.controller().resource(),
                "%s fit today, but %s would after losing %s"
                    .formatted(
                        routers.describe(),
                        after.most() == 0 ? "none" : "only " + after.most(),
                        what))
            .field(IngressController.PLACEMENT)
            .consistsOf(Stream.of(routers.controller().resource()))
            .evidence(RouterRule.evidence(routers))
            .nodes(placement.picture("router"))
            .otherwise("Give the routers a spare node", instructions));
  }

  /** One router on each node that is set aside for them is the usual design, and needs no spare. */
  private static boolean areDedicated(Routers routers, Placement placement) {
    return routers.controller().nodeSelector().isPresent()
        && placement.usableNodes().stream()
            .allMatch(
                node ->
                    node.label("node-role.kubernetes.io/infra").isPresent()
                        || !node.inService().taints().isEmpty());
  }
}
