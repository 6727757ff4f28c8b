package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.Set;
import java.util.stream.Stream;

/** Machines that fail for a cause that moving them would not surely cure. */
final class MachineFailed implements Rule {
  private static final RuleInfo INFO =
      RuleInfo.standalone(
          "topology/machine-failed",
          "Machines fail for lack of capacity, quota or credentials, or have lost their instance");

  @Override
  public RuleInfo info() {
    return INFO;
  }

  @Override
  public Set<Input> needs() {
    return Set.of(Input.MACHINES);
  }

  @Override
  public boolean judgesRuntime() {
    return true;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    return FailedMachines.in(cluster, thresholds).stream()
        .filter(failed -> failed.cause() != LaunchError.ZONE)
        .map(MachineFailed::problem);
  }

  @Override
  public boolean explains(Cluster cluster, Problem cause, Problem symptom) {
    return FailedMachines.explain(cluster, cause, symptom);
  }

  private static Problem problem(FailedMachines failed) {
    LaunchError cause = failed.cause();
    return Problem.error(INFO, failed.subject(), failed.describe() + " failed: " + cause.phrase())
        .detail(cause.name())
        .evidence(failed.evidence())
        .otherwise(
            "Remove the cause, then let new Machines launch", cause.advice(), failed.cleanUp());
  }
}
