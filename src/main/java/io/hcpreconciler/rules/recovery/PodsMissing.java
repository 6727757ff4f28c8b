package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.rules.Link;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.stream.Stream;

/** A Deployment that wants pods and has none, so that there is no stuck pod to find. */
final class PodsMissing implements ControlPlaneRule {
  private static final RuleDeclaration RULE =
      ControlPlaneRule.declare(
              "recovery/pods-missing", "A control plane Deployment has no pods at all")
          .needs(Input.CONTROL_PLANE_DEPLOYMENTS)
          .explains(Link.BLAMED, PodWaiting.ID);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> judge(Cluster cluster, PodStates states) {
    return states.plane().components().stream()
        .filter(states::lacksPods)
        .map(component -> problem(component, component.workload().orElseThrow()));
  }

  private static Problem problem(Component component, Workload workload) {
    return Problem.error(
            RULE,
            workload.resource(),
            Words.because(
                "%s has no pods, and wants %d".formatted(workload.name(), workload.replicas()),
                workload.creationFailure().orElse("")))
        .breaks(component.breaks())
        .evidence("It has been unavailable since " + workload.unavailableSince().orElseThrow())
        .evidence(workload.creationFailure().stream().toList())
        .otherwise(
            "Remove what keeps its pods from being created: there is nothing to restart",
            "Look at it: " + Kubectl.command("describe", workload.resource()),
            "Check the namespace's quota, the admission webhooks and the ServiceAccount, and that"
                + " the management cluster's controller manager runs.");
  }
}
