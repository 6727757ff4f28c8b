package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.DisruptionBudget;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Proposal;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Replaces a component's stuck pods: by eviction, or by deletion where a budget refuses that. */
record Restart(Cluster cluster, ControlPlane plane, Component component, List<Replica> stuck) {
  private static final String RISK =
      "A pod's logs go with it. If the fault is not transient, its replacement gets stuck too.";

  List<String> refusals() {
    return pods().flatMap(pod -> refusal(pod).stream()).distinct().toList();
  }

  Proposal proposal() {
    boolean deletes = !refusals().isEmpty();
    String which = "the stuck " + component.name() + (stuck.size() == 1 ? " pod" : " pods");
    return new Proposal.Unprovable(
        Remedy.unproven(
            deletes ? Remedy.Mode.REVIEW : Remedy.Mode.AUTO,
            deletes
                ? "Delete " + which + ": a disruption budget refuses an eviction"
                : "Evict " + which,
            RISK,
            preconditions(),
            instructions(deletes),
            pods().map(this::step).toList()));
  }

  private Step step(Pod pod) {
    Resource object = pod.resource();
    return refusal(pod).isPresent()
        ? new Step.Delete(object.ref(), object.uid())
        : new Step.Evict(object.ref(), object.uid());
  }

  private List<String> instructions(boolean deletes) {
    String byHand = Kubectl.command("delete", pods().map(pod -> pod.resource().ref()).toList());
    if (deletes) {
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
                "none lacks an image, a Secret, a volume or memory",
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
