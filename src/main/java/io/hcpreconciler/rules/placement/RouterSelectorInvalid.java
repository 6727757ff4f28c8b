package io.hcpreconciler.rules.placement;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.Set;
import java.util.stream.Stream;

/** A node selector that the API accepts and the ingress operator does not. */
final class RouterSelectorInvalid implements Rule {
  private static final RuleInfo INFO =
      RuleInfo.everywhere(
          "placement/router-selector-invalid",
          "A router node selector has an expression that the ingress operator rejects");

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Set<Input> needs() {
    return Set.of(Input.INGRESS_CONTROLLERS);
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
            INFO,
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
