package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Control plane pods that cannot become Ready until a component that they need does. */
final class PodWaiting implements ControlPlaneRule {
  static final RuleInfo INFO =
      RuleInfo.hosted(
          "recovery/pod-waiting", "A control plane pod waits for a component that is down");

  private static final String WAITS_FOR = " waits for ";

  /**
   * Whether {@code symptom} waits for the component that {@code cause} is about. It is asked of
   * every pair of problems, so it reads the answer from the symptom and leaves the pods alone.
   */
  static boolean waitsFor(Problem cause, Problem symptom) {
    Resource subject = cause.subject();
    return symptom.rule().equals(INFO.id())
        && symptom
            .message()
            .endsWith(
                WAITS_FOR
                    + (subject.kind().equals(Kind.POD.kind())
                        ? new Pod(subject).component()
                        : subject.name()));
  }

  @Override
  public RuleInfo info() {
    return INFO;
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
            INFO,
            component.severity(),
            component.subject(),
            component.name() + WAITS_FOR + blocker.name())
        .evidence(waiting.stream().map(Replica::describe).toList())
        .evidence(blocker.name() + " has " + blocker.share(blocker.serving().size()) + " Ready")
        .otherwise(
            "Cure " + blocker.name() + ": a new pod would wait for it too",
            "Start with: " + Kubectl.command("describe", blocker.subject()));
  }
}
