package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.LaunchError;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.rules.health.NodeNotReady;
import io.hcpreconciler.rules.placement.RouterNoSpare;
import io.hcpreconciler.rules.placement.RouterUnschedulable;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Machines that fail for a cause that moving them would not surely cure. */
final class MachineFailed implements Rule {
  private static final String ID = "topology/machine-failed";

  private static final RuleDeclaration RULE =
      RuleDeclaration.standalone(
              ID,
              "Machines fail for lack of capacity, quota or credentials, or have lost their instance")
          .needs(Input.MACHINES)
          .uses(Input.MACHINE_SETS, Input.NODES)
          .atRuntime()
          .explains(MachineFailed::tookTheNode, NodeNotReady.ID)
          .explains(FailedMachines::haveOneCause, ID)
          .explains(FailedMachines::explain, RouterUnschedulable.ID, RouterNoSpare.ID);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    List<FailedMachines> all = FailedMachines.in(cluster, thresholds);
    return Stream.concat(
        all.stream()
            .filter(failed -> failed.cause() != LaunchError.ZONE)
            .map(failed -> problem(cluster, widened(failed, all))),
        FailedMachines.launching(cluster, thresholds));
  }

  /** A Failed Machine can linger for months, so it answers only for a node of its own. */
  private static boolean tookTheNode(Cluster cluster, Problem cause, Problem symptom) {
    return LaunchError.valueOf(cause.detail()).is(LaunchError.Trait.ENDS_NODE)
        && MissingNodes.isSilent(symptom)
        && FailedMachines.wanted(cluster).stream()
            .filter(machine -> machine.hasFailed() || machine.isStopped())
            .filter(machine -> machine.nodeName().equals(symptom.subject().name()))
            .anyMatch(
                machine ->
                    FailedMachines.ownerOf(cluster, machine).ref().equals(cause.subject().ref()));
  }

  /** The first set with a common cause speaks for the others, which become its symptoms. */
  private static FailedMachines widened(FailedMachines failed, List<FailedMachines> all) {
    List<FailedMachines> alike =
        all.stream().filter(each -> each.cause() == failed.cause()).toList();
    return failed.cause().is(LaunchError.Trait.COMMON) && alike.get(0).equals(failed)
        ? failed.and(alike.subList(1, alike.size()))
        : failed;
  }

  private static Problem problem(Cluster cluster, FailedMachines failed) {
    LaunchError cause = failed.cause();
    Condition said = new Condition("", "", "", failed.machines().get(0).error(), Optional.empty());
    Problem.Builder problem =
        Problem.error(
                RULE,
                failed.subject(),
                failed.describe() + " failed: " + Diagnosis.phrase(cause, said))
            .detail(FailedMachines.detail(cause))
            .evidence(failed.evidence())
            .breaks(MissingNodes.harm(cluster));
    return problem.otherwise(
        cause == LaunchError.STOPPED ? "Start the instances" : "Let new Machines launch",
        Stream.of(
                Stream.of(cause.advice()),
                failed.hiveAdvice().stream(),
                Stream.of(failed.cleanUp()))
            .flatMap(Function.identity())
            .toList());
  }
}
