package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;

/** A node selector that the API accepts and the ingress operator does not. */
final class RouterSelectorInvalid implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(
              "placement/router-selector-invalid",
              "A router node selector has an expression that the ingress operator rejects")
          .needs(Input.INGRESS_CONTROLLERS);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    return cluster.all(Input.INGRESS_CONTROLLERS, IngressController::new).stream()
        .filter(controller -> !controller.resource().isBeingDeleted())
        .filter(controller -> !controller.unusableExpressions().isEmpty())
        .map(RouterSelectorInvalid::problem);
  }

  private static Problem problem(IngressController controller) {
    return Problem.error(
            RULE,
            controller.resource(),
            "The node selector of %s is not a plain set of labels, so its routers cannot be created or changed"
                .formatted(controller.name()))
        .field(IngressController.SELECTOR)
        .evidence(
            controller.unusableExpressions().stream()
                .map(each -> "Only In with one value is accepted, not: " + each)
                .toList())
        .otherwise(
            "Select the nodes by one label",
            "Give the nodes a label that they share: kubectl label node NODE KEY=VALUE",
            "Replace matchExpressions with that label under matchLabels: "
                + Kubectl.command("edit", controller.resource()));
  }
}
