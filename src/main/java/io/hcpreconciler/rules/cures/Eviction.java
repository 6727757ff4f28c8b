package io.hcpreconciler.rules.cures;

import com.google.common.collect.Sets;
import io.hcpreconciler.faults.Match;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.graph.Component;
import io.hcpreconciler.graph.ControlPlane;
import io.hcpreconciler.graph.Replica;
import io.hcpreconciler.objects.DisruptionBudget;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.rules.Replacements;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The eviction of one control plane pod, and what any cure must make sure of before it. */
record Eviction(ControlPlane plane, Component component, Replica replica) {
  static final Set<Input> INPUTS =
      Set.copyOf(
          Sets.union(
              ControlPlane.INPUTS, Set.of(Input.CONTROL_PLANE_BUDGETS, Input.MANAGEMENT_PODS)));

  static Step of(Replica replica) {
    return new Step.Evict(replica.resource().ref(), replica.resource().uid());
  }

  /** What every cure objects to a step, or else what this one does. */
  static Optional<String> objection(
      Step step, Cluster cluster, Function<Eviction, Optional<String>> ofCure) {
    ControlPlane plane = ControlPlane.of(cluster);
    for (Component component : plane.components()) {
      for (Replica replica : component.replicas()) {
        if (replica.resource().ref().equals(step.object())) {
          Eviction eviction = new Eviction(plane, component, replica);
          return eviction.objection().or(() -> ofCure.apply(eviction));
        }
      }
    }
    return Optional.of(step.object().display() + " was not seen");
  }

  private Optional<String> objection() {
    Pod pod = replica.pod();
    Optional<Workload> deployment =
        component.workload().filter(each -> Kind.DEPLOYMENT.is(each.resource().ref()));
    if (deployment.isEmpty() || pod.isEtcd() || pod.hasVolumeClaim()) {
      return Optional.of(component.name() + " is not a Deployment without state");
    } else if (deployment.get().isPaused()) {
      return Optional.of("the Deployment " + component.name() + " is paused");
    } else if (replica.node().isEmpty() || replica.isOnLostNode()) {
      return Optional.of("the node of " + pod.name() + " was not seen Ready");
    }
    return deployment
        .get()
        .creationFailure()
        .map(said -> Words.because(pod.name() + " would not be replaced", said.message()))
        .or(
            () ->
                plane.blockerOf(replica).map(needed -> needed.name() + ", which it needs, is down"))
        .or(() -> plane.failingNeedOf(replica).map(Match::cause))
        .or(this::refusal);
  }

  /** The server has the last word, also where files lack the budgets. */
  private Optional<String> refusal() {
    Cluster cluster = plane.cluster();
    List<Resource> budgets = cluster.ifSeen(Input.CONTROL_PLANE_BUDGETS);
    return replica.pod().isReady()
        ? budgets.stream()
            .map(DisruptionBudget::new)
            .filter(budget -> budget.covers(replica.pod()) && budget.allowsNone())
            .findFirst()
            .map(DisruptionBudget::describe)
        : DisruptionBudget.refusalToEvict(replica.pod(), budgets, cluster.now());
  }

  /** Why its replacement is not proven to get a node. */
  Optional<String> lackOfRoom() {
    return Replacements.doubt(plane.cluster(), Replacements.mustMove(List.of(replica)));
  }
}
