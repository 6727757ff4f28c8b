package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.faults.Match;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.graph.Component;
import io.hcpreconciler.graph.ControlPlane;
import io.hcpreconciler.graph.Replica;
import io.hcpreconciler.objects.Container;
import io.hcpreconciler.objects.DisruptionBudget;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Proposal;
import io.hcpreconciler.rules.Replacements;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Replaces a component's stuck pods: by eviction, or by deletion where a budget refuses that. */
record Restart(Cluster cluster, ControlPlane plane, Component component, List<Replica> stuck) {
  private static final String RISK =
      "A pod's logs go with it, but for the ends that apply saves under --out. If the fault is not transient, its replacement gets stuck too.";

  /** Trouble that began this near to a restart began with it. */
  private static final Duration NEAR = Duration.ofMinutes(10);

  /** Why a new pod would fare better than this one, if anything shows that. */
  static Optional<String> evidence(Replica replica, Component component, ControlPlane plane) {
    Pod pod = replica.pod();
    Predicate<Instant> isNear =
        back ->
            pod.readySince()
                .filter(since -> Duration.between(back, since).abs().compareTo(NEAR) <= 0)
                .isPresent();
    return Stream.of(
            Optional.of(replica.fault())
                .filter(known -> known.fault().restartHelps().orElse(false))
                .map(Match::cause),
            replica
                .node()
                .filter(
                    node ->
                        node.readySince().filter(isNear).isPresent()
                            || pod.containers().stream().anyMatch(Container::endedWithItsNode))
                .map(node -> "The trouble began with a restart of the node " + node.name()),
            plane.dependenciesOf(replica).stream()
                .filter(needed -> needed.upSince().filter(isNear).isPresent())
                .findFirst()
                .map(needed -> "The trouble began with a restart of " + needed.name()),
            component.serving().stream()
                .filter(twin -> twin.pod().templateHash().equals(pod.templateHash()))
                .findFirst()
                .map(twin -> twin.pod().name() + ", of the same revision, is Ready"))
        .flatMap(Optional::stream)
        .findFirst();
  }

  List<String> refusals() {
    return pods().flatMap(pod -> refusal(pod).stream()).distinct().toList();
  }

  Proposal proposal() {
    boolean deletes = !refusals().isEmpty();
    String which = "the stuck " + component.name() + (stuck.size() == 1 ? " pod" : " pods");
    Optional<String> evidence = evidence(stuck.get(0), component, plane);
    List<Step> steps = pods().map(this::step).toList();
    Remedy remedy =
        Remedy.unproven(
                deletes || evidence.isEmpty() ? Remedy.Mode.REVIEW : Remedy.Mode.AUTO,
                deletes
                    ? "Delete " + which + ": a disruption budget refuses an eviction"
                    : "Evict " + which,
                (evidence.isEmpty()
                        ? "Nothing shows that a restart will help, so read the log first. "
                        : "")
                    + RISK,
                preconditions(),
                instructions(deletes, evidence.isPresent()),
                steps)
            .inStages(Stage.oneFirst(steps, component.subject().ref(), component.serving().size()));
    return new Proposal.Unprovable(evidence.map(remedy::withProof).orElse(remedy));
  }

  private Step step(Pod pod) {
    Resource object = pod.resource();
    return refusal(pod).isPresent()
        ? new Step.Delete(object.ref(), object.uid())
        : new Step.Evict(object.ref(), object.uid());
  }

  private List<String> instructions(boolean deletes, boolean hasEvidence) {
    String byHand = Kubectl.command("delete", pods().map(pod -> pod.resource().ref()).toList());
    if (!hasEvidence) {
      return List.of(
          "Look at it: " + stuck.get(0).inspection(),
          "If a restart is what it needs, run apply with --allow recovery/pod-stuck"
              + (deletes ? " " + Step.Delete.FLAG : "")
              + ", or by hand: "
              + byHand);
    } else if (deletes) {
      return List.of("Run apply with " + Step.Delete.FLAG, "Or by hand: " + byHand);
    }
    return cluster
        .reading(Input.CONTROL_PLANE_BUDGETS)
        .whyUnseen()
        .filter(why -> pods().anyMatch(Pod::isRunning))
        .map(
            why ->
                List.of(
                    "A disruption budget may refuse this, and none was seen: " + why,
                    "If one does, run apply with " + Step.Delete.FLAG + ", or by hand: " + byHand))
        .orElse(List.of());
  }

  private List<String> preconditions() {
    return Stream.concat(
            Stream.of(
                "no pod to replace is Ready, terminating or an etcd member",
                "each is on a Ready node, and has a controller that will replace it",
                "none lacks an image, a Secret, a volume or memory, and no rollout is under way",
                Replacements.mustMove(stuck).isEmpty()
                    ? "their nodes take new pods"
                    : "the new pods fit on other nodes"),
            stuck.stream()
                .flatMap(replica -> plane.dependenciesOf(replica).stream())
                .flatMap(
                    d ->
                        d
                            .upSince()
                            .map(since -> d.name() + " has been Ready since " + since)
                            .stream())
                .distinct())
        .toList();
  }

  private Optional<String> refusal(Pod pod) {
    return DisruptionBudget.refusalToEvict(
        pod, cluster.ifSeen(Input.CONTROL_PLANE_BUDGETS), cluster.now());
  }

  private Stream<Pod> pods() {
    return stuck.stream().map(Replica::pod);
  }
}
