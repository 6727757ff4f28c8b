package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;

/** Routers that are pinned to fewer nodes than they need. */
final class RouterPinned implements RouterRule {
  private static final RuleDeclaration RULE =
      RouterRule.declare(
          "placement/router-pinned", "Several routers are pinned by hostname to one node");

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  /** Whether the pin alone leaves a router without a node, whatever state the nodes are in. */
  static boolean applies(Routers routers) {
    Optional<String> host = routers.controller().pinnedTo();
    return host.isPresent()
        && routers.pod().keepsReplicasApart()
        && routers.replicas()
            > Math.max(
                1,
                routers.nodes().stream()
                    .filter(node -> node.label(Node.HOSTNAME).equals(host))
                    .count());
  }

  @Override
  public Optional<Problem> judge(Routers routers, Cluster cluster, Thresholds thresholds) {
    if (!applies(routers)) {
      return Optional.empty();
    }
    IngressController controller = routers.controller();
    String host = controller.pinnedTo().orElseThrow();
    Placement placement = routers.place();
    String room =
        placement.most() > 0
            ? "where only " + placement.most() + " fits"
            : routers.nodes().stream()
                    .anyMatch(node -> node.label(Node.HOSTNAME).equals(controller.pinnedTo()))
                ? "where none fits"
                : "which is not a node of this cluster";
    Problem.Builder problem =
        Problem.error(
                RULE,
                controller.resource(),
                "%s are pinned to %s, %s".formatted(routers.describe(), host, room))
            .field(IngressController.SELECTOR)
            .since(RouterRule.since(routers))
            .evidence(RouterRule.evidence(routers))
            .nodes(placement.picture("router"));
    return Optional.of(
        new RouterPatches(routers, cluster, thresholds)
            .unpin()
            .keepPin()
            .orElse(
                problem,
                "Run one router, or give the others a node: dropping the pin alone is not proven to cure it",
                List.of(
                    "If one router on that node is what you want: "
                        + RouterRule.setReplicas(routers, 1),
                    "Otherwise make sure that %s can take a router, and replace %s with a label that they share: %s"
                        .formatted(
                            Words.count(routers.replicas(), "node"),
                            Node.HOSTNAME,
                            Kubectl.command("edit", controller.resource())),
                    "Do not delete the IngressController: its certificate, domain and load balancer settings would go too.")));
  }
}
