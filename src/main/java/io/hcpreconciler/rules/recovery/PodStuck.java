package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Proposal;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Control plane pods that stay unready although nothing that they need is down. */
final class PodStuck implements ControlPlaneRule {
  static final RuleInfo INFO =
      RuleInfo.hosted("recovery/pod-stuck", "A control plane pod does not become Ready");

  @Override
  public RuleInfo info() {
    return INFO;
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

  @Override
  public boolean explains(Cluster cluster, Problem cause, Problem symptom) {
    return PodWaiting.waitsFor(cause, symptom);
  }

  private static Problem problem(
      Cluster cluster, ControlPlane plane, Component component, List<Replica> stuck) {
    List<Replica> evictable = stuck.stream().filter(r -> Obstacle.to(r).isEmpty()).toList();
    Map<Obstacle, Replica> obstacles = new EnumMap<>(Obstacle.class);
    stuck.forEach(r -> Obstacle.to(r).ifPresent(obstacle -> obstacles.putIfAbsent(obstacle, r)));
    List<String> states = stuck.stream().map(PodStuck::state).distinct().toList();
    Problem.Builder problem =
        Problem.of(
                INFO,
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
      problem.propose(eviction(plane, component, evictable));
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

  private static Proposal eviction(ControlPlane plane, Component component, List<Replica> pods) {
    List<String> preconditions = new ArrayList<>();
    preconditions.add("no pod to evict is Ready, terminating or an etcd member");
    preconditions.add("each is on a Ready node, and has a controller that will replace it");
    preconditions.add("none lacks an image, a Secret, a volume or memory");
    pods.stream()
        .flatMap(replica -> plane.dependenciesOf(replica).stream())
        .flatMap(
            d -> d.upSince().stream().map(since -> d.name() + " has been Ready since " + since))
        .distinct()
        .forEach(preconditions::add);
    return new Proposal.Evictions(
        "Evict the stuck %s %s".formatted(component.name(), pods.size() == 1 ? "pod" : "pods"),
        "A pod's logs go with it. If the fault is not transient, its replacement gets stuck too.",
        preconditions,
        pods.stream()
            .map(replica -> replica.pod().resource())
            .map(pod -> new Step.Evict(pod.ref(), pod.uid()))
            .toList());
  }
}
