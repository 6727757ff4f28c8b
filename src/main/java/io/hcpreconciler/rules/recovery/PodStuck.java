package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Container;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.rules.Link;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Control plane pods that stay unready although nothing that they need is down. */
public final class PodStuck implements ControlPlaneRule {
  public static final String ID = "recovery/pod-stuck";

  private static final RuleDeclaration RULE =
      ControlPlaneRule.declare(ID, "A control plane pod does not become Ready")
          .uses(Input.CONTROL_PLANE_BUDGETS, Input.MANAGEMENT_PODS)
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
    return components.stream()
        .filter(component -> !states.in(PodStates.State.STUCK, component).isEmpty())
        .map(
            component ->
                problem(
                    cluster,
                    states.plane(),
                    component,
                    states.in(PodStates.State.STUCK, component)));
  }

  private static Problem problem(
      Cluster cluster, ControlPlane plane, Component component, List<Replica> stuck) {
    List<Replica> free = stuck.stream().filter(r -> Obstacle.to(r).isEmpty()).toList();
    List<Replica> moving = Replacements.mustMove(free);
    Optional<String> noRoom = Replacements.doubt(cluster, moving);
    List<Replica> evictable =
        free.stream().filter(r -> noRoom.isEmpty() || !moving.contains(r)).toList();
    Map<Obstacle, Replica> obstacles = new EnumMap<>(Obstacle.class);
    stuck.forEach(r -> Obstacle.to(r).ifPresent(obstacle -> obstacles.putIfAbsent(obstacle, r)));
    noRoom.ifPresent(why -> obstacles.put(Obstacle.NO_ROOM, moving.get(0)));
    Replica first = stuck.get(0);
    Problem.Builder problem =
        Problem.of(
                RULE,
                component.severity(),
                component.subject(),
                headline(cluster, component, stuck))
            .evidence(ControlPlaneRule.evidence(cluster, stuck))
            .evidence(noRoom.stream().toList())
            .evidence(
                stuck.stream().flatMap(replica -> Crash.upstreamFix(replica).stream()).toList())
            .breaks(
                first.pod().isVirtualMachine() ? new Part[] {Part.MACHINES} : component.breaks())
            .follows(
                first.pod().isVirtualMachine() && first.pod().isUnschedulable()
                    ? new Part[] {Part.VIRTUAL_MACHINES}
                    : new Part[0])
            .shares(
                PullFailure.of(cluster, first)
                    .filter(failure -> evictable.isEmpty())
                    .flatMap(PullFailure::shared));
    Optional<Condition> recovery =
        cluster
            .hostedCluster()
            .flatMap(hosted -> hosted.resource().condition("EtcdRecoveryActive"))
            .filter(Condition::isTrue);
    if (first.pod().isEtcd() && recovery.isPresent()) {
      return problem
          .evidence(recovery.get().describe())
          .otherwise(
              "Leave the member alone: HyperShift's recovery Job is replacing it",
              "Follow the Job: kubectl -n "
                  + Shell.quote(first.pod().resource().namespace())
                  + " get jobs,pods");
    }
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
          instructions.add(
              Crash.of(replica)
                  .flatMap(crash -> crash.adviceFor(component))
                  .orElse(obstacle.advice));
        });
    return problem.otherwise(
        obstacles.keySet().stream().findFirst().map(o -> o.summary).orElse("Restart its pods"),
        instructions);
  }

  private static String headline(Cluster cluster, Component component, List<Replica> stuck) {
    Replica first = stuck.get(0);
    Optional<Crash> crash = Crash.of(first);
    if (first.pod().isVirtualMachine()) {
      return "The worker virtual machine " + component.name() + " is " + state(first);
    } else if (crash.isPresent()) {
      return (stuck.size() == 1 ? first.pod().name() : component.name())
          + " keeps crashing: "
          + crash.get().cause;
    }
    String states =
        stuck.stream().map(PodStuck::state).distinct().collect(Collectors.joining(" or "));
    return Words.because(
        "%s is stuck, with %s %s"
            .formatted(component.name(), component.share(stuck.size()), states),
        why(cluster, first));
  }

  /** The most telling thing that is known of one pod, or "". */
  static String why(Cluster cluster, Replica replica) {
    Pod pod = replica.pod();
    return switch (Obstacle.to(replica).orElse(Obstacle.READY)) {
      case UNSCHEDULED ->
          pod.schedulerMessage()
              .replaceFirst("^0/\\d+ nodes are available: ", "")
              .replaceFirst("\\.? preemption:.*", "");
      case IMAGE -> PullFailure.of(cluster, replica).map(PullFailure::image).orElse("");
      case CONFIGURATION -> replica.culprit().map(Container::waitingMessage).orElse("");
      case NOT_STARTED ->
          cluster
              .latestWarning(pod.resource())
              .map(warning -> warning.substring(warning.indexOf(": ") + 2))
              .orElse("");
      default -> Crash.of(replica).map(crash -> crash.cause).orElse(replica.lastWords());
    };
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
