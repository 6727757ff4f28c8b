package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.placement.RouterNoSpare;
import io.hcpreconciler.rules.placement.RouterUnschedulable;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;

/** Machines that fail for a cause that moving them would not surely cure. */
final class MachineFailed implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.standalone(
              "topology/machine-failed",
              "Machines fail for lack of capacity, quota or credentials, or have lost their instance")
          .needs(Input.MACHINES)
          .uses(Input.MACHINE_SETS, Input.MACHINE_EVENTS)
          .atRuntime()
          .explains(FailedMachines::explain, RouterUnschedulable.ID, RouterNoSpare.ID);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    return FailedMachines.in(cluster, thresholds).stream()
        .filter(failed -> failed.cause() != LaunchError.ZONE)
        .map(MachineFailed::problem);
  }

  private static Problem problem(FailedMachines failed) {
    LaunchError cause = failed.cause();
    return Problem.error(RULE, failed.subject(), failed.describe() + " failed: " + cause.phrase())
        .detail(cause.name())
        .evidence(failed.evidence())
        .otherwise(
            "Remove the cause, then let new Machines launch", cause.advice(), failed.cleanUp());
  }
}
