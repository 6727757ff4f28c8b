package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Control plane pods that cannot become Ready until a component that they need does. */
final class PodWaiting implements ControlPlaneRule {
  static final String ID = "recovery/pod-waiting";

  private static final RuleDeclaration RULE =
      ControlPlaneRule.declare(ID, "A control plane pod waits for a component that is down");

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> judge(Cluster cluster, PodStates states) {
    ControlPlane plane = states.plane();
    List<Verdict> verdicts = new ArrayList<>();
    for (Component component : plane.components()) {
      List<Replica> waiting = states.in(PodStates.State.WAITING, component);
      // A workload has one finding, and a fault of its own comes first.
      if (!waiting.isEmpty() && states.in(PodStates.State.STUCK, component).isEmpty()) {
        verdicts.add(problem(component, waiting, plane.blockerOf(waiting.get(0)).orElseThrow()));
      }
      states.in(PodStates.State.PARKED, component).stream()
          .flatMap(replica -> plane.blockerOf(replica).stream())
          .map(
              blocker ->
                  new Verdict.Unsure(blocker.name() + " is scaled to zero, and pods wait for it"))
          .forEach(verdicts::add);
    }
    return verdicts.stream();
  }

  private static Problem problem(Component component, List<Replica> waiting, Component blocker) {
    return Problem.of(
            RULE,
            component.severity(),
            component.subject(),
            component.name() + " waits for " + blocker.name())
        .blames(blocker.subject())
        .breaks(component.breaks())
        .evidence(waiting.get(0).describe())
        .evidence(blocker.name() + " has " + blocker.share(blocker.serving().size()) + " Ready")
        .otherwise(
            "Cure " + blocker.name() + ": a new pod would wait for it too",
            "Start with: " + Kubectl.command("describe", blocker.subject()));
  }
}
