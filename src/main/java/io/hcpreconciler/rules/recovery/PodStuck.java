package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.evidence.Observation;
import io.hcpreconciler.faults.Fault;
import io.hcpreconciler.faults.KnownFaults;
import io.hcpreconciler.faults.Match;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.graph.Component;
import io.hcpreconciler.graph.PodStates;
import io.hcpreconciler.graph.Replica;
import io.hcpreconciler.graph.Vertex;
import io.hcpreconciler.logs.LogEvidence;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.rules.ControlPlaneRule;
import io.hcpreconciler.rules.Grace;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Replacements;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Control plane pods that stay unready although no component that they need is down. */
record PodStuck(KnownFaults known) implements ControlPlaneRule {

  private static final RuleDeclaration RULE =
      ControlPlaneRule.declare("recovery/pod-stuck", "A control plane pod does not become Ready")
          .uses(Input.CONTROL_PLANE_BUDGETS, Input.MANAGEMENT_PODS);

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
    LogEvidence logs = new LogEvidence(cluster, known);
    String early =
        components.stream()
            .filter(states::isTooEarlyToTell)
            .map(Component::name)
            .collect(Collectors.joining(", "));
    return Stream.concat(
        components.stream()
            .filter(component -> !states.in(PodStates.State.STUCK, component).isEmpty())
            .map(component -> problem(cluster, states, logs, component)),
        early.isEmpty()
            ? Stream.empty()
            : Stream.of(
                new Verdict.Unsure("not Ready, but not for long enough to be stuck: " + early)));
  }

  /** What its state says of a restart stands, unless a fault in its words rules one out. */
  private static boolean outweighs(Match words, Match state) {
    Optional<Boolean> helps = words.fault().restartHelps();
    if (state.fault().restartHelps().isEmpty()) {
      return helps.isPresent() || !words.is(Fault.Trait.SECONDARY);
    }
    return state.fault().restartHelps().get()
        && !helps.orElse(true)
        && !words.is(Fault.Trait.SECONDARY);
  }

  private static Replica withWords(Replica replica, LogEvidence logs) {
    return logs.faultOf(replica.pod(), replica.events())
        .filter(words -> outweighs(words, replica.fault()))
        .map(replica::with)
        .orElse(replica);
  }

  private static Problem problem(
      Cluster cluster, PodStates states, LogEvidence logs, Component component) {
    List<Replica> all =
        states.in(PodStates.State.STUCK, component).stream()
            .map(each -> withWords(each, logs))
            .toList();
    // Only some replicas' logs are read, and those of one revision fail alike.
    Optional<Match> ofAll =
        all.stream()
            .map(Replica::fault)
            .filter(
                each ->
                    each.seen().source() == Observation.Source.LOG
                        && !each.fault().restartHelps().orElse(true))
            .findFirst();
    List<Replica> stuck =
        all.stream()
            .map(
                each ->
                    ofAll
                        .filter(
                            any -> each.fault().is(Fault.Trait.GENERAL) && !each.fault().isItsOwn())
                        .map(each::with)
                        .orElse(each))
            .toList();
    Map<Obstacle, Replica> obstacles = new LinkedHashMap<>();
    List<Replica> free = new ArrayList<>();
    stuck.forEach(
        each ->
            Obstacle.to(each, component, states)
                .ifPresentOrElse(
                    obstacle -> obstacles.putIfAbsent(obstacle, each), () -> free.add(each)));
    // Pods without evidence of their own do not ride on another's.
    Predicate<Replica> hasEvidence =
        each -> Restart.evidence(each, component, states.plane()).isPresent();
    if (free.stream().anyMatch(hasEvidence)) {
      free.removeIf(hasEvidence.negate());
    }
    List<Replica> moving = Replacements.mustMove(free);
    Optional<String> noRoom = Replacements.doubt(cluster, moving);
    if (noRoom.isPresent()) {
      obstacles.put(Obstacle.NO_ROOM, moving.get(0));
      free.removeAll(moving);
    }
    Replica first = stuck.get(0);
    Problem.Builder problem =
        Problem.of(RULE, component.severity(), component.subject(), headline(component, stuck))
            .fault(Optional.of(first.fault()))
            .since(Grace.earliest(stuck.stream().map(each -> each.pod().readySince())))
            .stops(component.severity() == Severity.ERROR || first.pod().isVirtualMachine())
            // Its words may tell of what it needs, and only its state is surely its own.
            .explained(
                states.in(PodStates.State.STUCK, component).stream()
                    .anyMatch(each -> each.fault().isItsOwn()))
            .consistsOf(component.notServing().stream().map(Replica::resource))
            .evidence(Replica.evidence(stuck))
            .evidence(noRoom.stream().toList())
            .evidence(
                first.fault().fault().restartHelps().orElse(false)
                    ? first.fault().advice()
                    : List.of())
            .shares(RegistryFailing.shared(first).filter(any -> free.isEmpty()));
    stuck.stream()
        .map(each -> each.fault().fault().about())
        .filter(other -> !other.isEmpty() && !other.equals(component.name()))
        .forEach(other -> problem.waitsFor(Vertex.component(other)));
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
                  + Shell.quote(first.resource().namespace())
                  + " get jobs,pods");
    } else if (!free.isEmpty()) {
      obstacles.forEach(
          (obstacle, each) ->
              problem.evidence(each.pod().name() + " is left alone. " + obstacle.summary()));
      Restart restart = new Restart(cluster, states.plane(), component, free);
      problem.evidence(restart.refusals()).propose(restart.proposal());
    }
    return problem.otherwise(
        obstacles.keySet().stream().findFirst().map(Obstacle::summary).orElse("Restart its pods"),
        obstacles.entrySet().stream()
            .flatMap(
                each ->
                    Stream.concat(
                        Stream.of("Look at it: " + each.getValue().inspection()),
                        each.getKey().advice().stream()))
            .toList());
  }

  private static String headline(Component component, List<Replica> stuck) {
    Replica first = stuck.get(0);
    String states =
        stuck.stream().map(PodStuck::state).distinct().collect(Collectors.joining(" or "));
    return Words.because(
        first.pod().isVirtualMachine()
            ? "The worker virtual machine " + component.name() + " is " + states
            : "%s is stuck, with %s %s"
                .formatted(component.name(), component.share(stuck.size()), states),
        first.why());
  }

  private static String state(Replica replica) {
    Pod pod = replica.pod();
    if (replica.isOnLostNode() || pod.nodeName().isEmpty()) {
      return replica.isOnLostNode() ? "on a lost node" : "without a node";
    } else if (pod.isTerminating() || pod.isReady()) {
      return pod.isTerminating() ? "still terminating" : "restarting again and again";
    }
    return replica
        .culprit()
        .filter(container -> !container.reason().isEmpty())
        .map(c -> "in " + (c.isInit() ? "Init:" : "") + c.reason())
        .orElse("not Ready");
  }
}
