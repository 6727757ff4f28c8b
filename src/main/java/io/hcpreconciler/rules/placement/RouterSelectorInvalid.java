package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.stream.Stream;

/** A node selector that the API accepts and the ingress operator does not. */
final class RouterSelectorInvalid implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(
              "placement/router-selector-invalid",
              "A router node selector has an expression or a label that no pod can have")
          .needs(Input.INGRESS_CONTROLLERS)
          .bearsOnHealth();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    return cluster.all(Input.INGRESS_CONTROLLERS, IngressController::new).stream()
        .filter(controller -> !controller.resource().isBeingDeleted())
        .filter(controller -> !controller.selectorFlaws().isEmpty())
        .map(RouterSelectorInvalid::problem);
  }

  private static Problem problem(IngressController controller) {
    return Problem.error(
            RULE,
            controller.resource(),
            "The node selector of %s is not a plain set of valid labels, so its routers cannot be created or changed"
                .formatted(controller.name()))
        .field(IngressController.SELECTOR)
        .evidence(controller.selectorFlaws().stream().map(Words::capital).toList())
        .otherwise(
            "Select the nodes by one label",
            "Give the nodes a label that they share: kubectl label node NODE KEY=VALUE",
            "Make that label the whole selector, under matchLabels: "
                + Kubectl.command("edit", controller.resource()));
  }
}
