package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.evidence.IngressAdmission;
import io.hcpreconciler.evidence.RouterDeployment;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.rules.Grace;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An IngressController whose spec does not reach its Deployment. The operator only logs that. */
final class RouterNotDeployed implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(
              "publishing/router-not-deployed",
              "A router Deployment is missing, or does not follow its IngressController")
          .needs(Input.INGRESS_CONTROLLERS)
          .uses(Input.ROUTER_DEPLOYMENTS, Input.INGRESS_CONFIG, Input.CLUSTER_VERSION)
          .bearsOnHealth();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    IngressAdmission admission = new IngressAdmission(cluster);
    return cluster.all(Input.INGRESS_CONTROLLERS, IngressController::new).stream()
        .filter(each -> !each.resource().isBeingDeleted() && admission.refusalOf(each).isEmpty())
        .flatMap(each -> judge(new RouterDeployment(cluster, each), thresholds).stream());
  }

  private static Optional<Verdict> judge(RouterDeployment deployment, Thresholds thresholds) {
    IngressController controller = deployment.controller();
    Cluster cluster = deployment.cluster();
    if (!controller.flaws().isEmpty()) {
      return Optional.of(cannotBeWritten(deployment));
    } else if (!controller.selectorFlaws().isEmpty()) {
      return Optional.empty(); // placement/router-selector-invalid says it
    } else if (controller.isStored() && !cluster.has(Input.ROUTER_DEPLOYMENTS)) {
      return cluster.reading(Input.ROUTER_DEPLOYMENTS).whyUnseen().map(Verdict.Unsure::new);
    } else if (deployment.differences().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Grace.ofInstall(cluster, thresholds)
            .<Verdict>map(Verdict.Unsure::new)
            .orElseGet(() -> wasNotWritten(deployment, thresholds)));
  }

  private static Problem cannotBeWritten(RouterDeployment deployment) {
    IngressController controller = deployment.controller();
    return Problem.error(
            RULE,
            controller.resource(),
            "The ingress operator cannot write the Deployment %s: %s"
                .formatted(deployment.name(), controller.flaws().get(0)))
        .explained(true)
        .evidence(controller.flaws().stream().map(Words::capital).toList())
        .evidence(deployment.differences().stream().map(each -> "The Deployment " + each).toList())
        .evidence("The operator admits such a spec, and then neither creates nor changes routers")
        .otherwise(
            "Correct the IngressController's spec", Kubectl.command("edit", controller.resource()));
  }

  private static Problem wasNotWritten(RouterDeployment deployment, Thresholds thresholds) {
    IngressController controller = deployment.controller();
    Cluster cluster = deployment.cluster();
    List<String> differences = deployment.differences();
    String namespace =
        cluster.id().isHosted()
            ? cluster.id().controlPlaneNamespace()
            : Input.INGRESS_CONTROLLERS.namespace();
    return Problem.of(
            RULE,
            deployment.isOverdue(thresholds.stuckAfter()) ? Severity.ERROR : Severity.WARNING,
            controller.resource(),
            "The Deployment %s does not follow its IngressController: it %s"
                .formatted(deployment.name(), differences.get(0)))
        .since(controller.specWritten())
        .evidence(differences.stream().map(each -> "The Deployment " + each).toList())
        .evidence(
            controller.clientCa().stream()
                .map(
                    name ->
                        "The operator writes no Deployment without the ConfigMap openshift-config/%s, which spec.clientTLS names"
                            .formatted(name))
                .toList())
        .otherwise(
            "Find out why the ingress operator does not write the Deployment",
            "Check that it runs, and look for \"failed to ensure deployment\" in its log: kubectl -n %s logs deployment/ingress-operator -c ingress-operator"
                .formatted(Shell.quote(namespace)),
            "An admission webhook or policy may refuse its write, or another controller may put the Deployment back.");
  }
}
