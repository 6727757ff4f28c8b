package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.rules.Link;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Control plane pods that stay unready although nothing that they need is down. */
public final class PodStuck implements ControlPlaneRule {
  public static final String ID = "recovery/pod-stuck";

  private static final RuleDeclaration RULE =
      ControlPlaneRule.declare(ID, "A control plane pod does not become Ready")
          .uses(Input.CONTROL_PLANE_BUDGETS)
          .explains(Link.BLAMED, PodWaiting.ID);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> judge(Cluster cluster, PodStates states) {
    List<Component> components = states.plane().components();
    if (components.stream().allMatch(component -> component.replicas().isEmpty())) {
      return cluster.hostedCluster().stream()
          .map(hosted -> new Verdict.Unsure("the control plane has no pods"));
    }
    List<Verdict> verdicts = new ArrayList<>();
    List<String> early = new ArrayList<>();
    for (Component component : components) {
      List<Replica> stuck = states.in(PodStates.State.STUCK, component);
      if (!stuck.isEmpty()) {
        verdicts.add(problem(cluster, states.plane(), component, stuck));
      } else if (component.isDown() && !states.in(PodStates.State.EARLY, component).isEmpty()) {
        early.add(component.name());
      }
    }
    if (!early.isEmpty()) {
      verdicts.add(
          new Verdict.Unsure(
              "down, but not for long enough to be stuck: " + String.join(", ", early)));
    }
    return verdicts.stream();
  }

  private static Problem problem(
      Cluster cluster, ControlPlane plane, Component component, List<Replica> stuck) {
    List<Replica> evictable = stuck.stream().filter(r -> Obstacle.to(r).isEmpty()).toList();
    Map<Obstacle, Replica> obstacles = new EnumMap<>(Obstacle.class);
    stuck.forEach(r -> Obstacle.to(r).ifPresent(obstacle -> obstacles.putIfAbsent(obstacle, r)));
    List<String> states = stuck.stream().map(PodStuck::state).distinct().toList();
    Problem.Builder problem =
        Problem.of(
                RULE,
                component.severity(),
                component.subject(),
                "%s is stuck, with %s %s"
                    .formatted(
                        component.name(),
                        component.share(stuck.size()),
                        String.join(" or ", states)))
            .evidence(ControlPlaneRule.evidence(cluster, stuck));
    if (!evictable.isEmpty()) {
      obstacles.forEach(
          (o, r) -> problem.evidence(r.pod().name() + " is left alone. " + o.summary));
      Restart restart = new Restart(cluster, plane, component, evictable);
      problem.evidence(restart.refusals()).propose(restart.proposal());
    }
    List<String> instructions = new ArrayList<>();
    obstacles.forEach(
        (obstacle, replica) -> {
          instructions.add("Look at it: " + obstacle.inspection(replica));
          instructions.add(obstacle.advice);
        });
    return problem.otherwise(
        obstacles.keySet().stream().findFirst().map(o -> o.summary).orElse("Restart its pods"),
        instructions);
  }

  private static String state(Replica replica) {
    return Obstacle.to(replica)
        .filter(obstacle -> obstacle.isFault() || obstacle == Obstacle.READY)
        .map(obstacle -> obstacle.state)
        .or(
            () ->
                replica
                    .culprit()
                    .filter(container -> !container.reason().isEmpty())
                    .map(c -> "in " + (c.isInit() ? "Init:" : "") + c.reason()))
        .orElse("not Ready");
  }
}
