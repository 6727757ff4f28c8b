package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.Words;
import java.util.Optional;

/** Default routers that the scheduler lets share a node, and the ingress operator does not. */
final class RouterEvicted implements RouterRule {
  private static final RuleDeclaration RULE =
      RouterRule.declare(
              "placement/router-evicted",
              "Default routers must share a node, so the ingress operator keeps evicting one")
          .atRuntime();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Optional<Problem> judge(Routers routers, Cluster cluster, Thresholds thresholds) {
    if (!routers.controller().isDefault()) {
      return Optional.empty();
    }
    Placement placement = routers.place();
    int nodes = placement.usableNodes().size();
    if (!placement.fits() || nodes >= routers.replicas()) {
      return Optional.empty();
    }
    return Optional.of(
        Problem.warning(
                RULE,
                routers.controller().resource(),
                "%s share %s, so the ingress operator evicts one about every minute"
                    .formatted(routers.describe(), Words.count(nodes, "node")))
            .field(IngressController.REPLICAS)
            .evidence(
                "It allows one default router on a node, and records each eviction as the Event MalscheduledPod in its own namespace")
            .nodes(placement.picture("router"))
            .otherwise("Run one router for each node", RouterRule.setReplicas(routers, nodes)));
  }
}
