package io.hcpreconciler.rules.cures;

import io.hcpreconciler.faults.Fault;
import io.hcpreconciler.faults.KnownFaults;
import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.graph.Component;
import io.hcpreconciler.graph.ControlPlane;
import io.hcpreconciler.logs.LogEvidence;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.rules.Cure;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Globs;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Replaces a stateless component's Ready pods one at a time, where a known fault calls for that.
 */
record RestartComponent(KnownFaults known) implements Cure {
  @Override
  public CureName name() {
    return CureName.RESTART_COMPONENT;
  }

  @Override
  public boolean treats(RuleDeclaration rule) {
    return rule.isAboutHealth();
  }

  @Override
  public Set<Input> inputs() {
    return Eviction.INPUTS;
  }

  @Override
  public Optional<Plan> plan(Case trouble) {
    return trouble
        .cause()
        .fault()
        .filter(any -> trouble.cluster().has(Input.CONTROL_PLANE_PODS))
        .flatMap(known::named)
        .flatMap(fault -> toRestart(fault, trouble).map(component -> plan(fault, component)));
  }

  /** Of several that the fault names, the finding has to point at one. */
  private Optional<Component> toRestart(Fault fault, Case trouble) {
    Globs names =
        new Globs(
            fault.restartHelps().orElse(false) && fault.restarts().isEmpty()
                ? showing(fault, trouble)
                : fault.restarts());
    List<Component> named =
        ControlPlane.of(trouble.cluster()).components().stream()
            .filter(each -> names.match(each.name()) && !each.replicas().isEmpty())
            .toList();
    return named.stream()
        .filter(
            each ->
                named.size() == 1
                    || trouble.cause().trouble().waitsFor().contains(each.vertex())
                    || trouble.cause().subject().equals(each.subject()))
        .findFirst()
        // Each of those that log it has the fault, so they get their turns.
        .or(() -> named.stream().filter(any -> fault.restarts().isEmpty()).findFirst());
  }

  /** The components whose own pods show it. */
  private List<String> showing(Fault fault, Case trouble) {
    Cluster cluster = trouble.cluster();
    return Stream.concat(
            Stream.of(trouble.cause().subject()).filter(each -> Kind.DEPLOYMENT.is(each.ref())),
            new LogEvidence(cluster, known)
                .all().stream()
                    .filter(
                        tail ->
                            tail.matches().stream().anyMatch(match -> match.fault().equals(fault)))
                    .map(tail -> tail.log().ref().pod().resource()))
        .filter(each -> each.api() == Api.MANAGEMENT)
        .filter(each -> each.namespace().equals(cluster.id().controlPlaneNamespace()))
        .map(each -> Kind.POD.is(each.ref()) ? new Pod(each).component() : each.name())
        .toList();
  }

  private static Plan plan(Fault fault, Component component) {
    ObjectRef workload = component.subject().ref();
    return new Plan(
        "Restart " + component.name() + ", one pod at a time",
        "The known fault " + fault.id() + " says that a restart helps, and each new pod has a node",
        (component.wanted() == 1
                ? "It has one pod, so it is down until the new one is Ready."
                : "It runs one pod short until each new one is Ready.")
            + " If a new pod does not become Ready, the others are left.",
        List.of(
            "it is a Deployment without state, and is not in a rollout",
            "all its pods are Ready, and nothing that it needs is down"),
        component.replicas().stream()
            .filter(each -> !each.pod().isTerminating())
            .map(each -> new Stage(Eviction.of(each), Goal.working(workload)))
            .toList(),
        Optional.empty());
  }

  @Override
  public Optional<String> objection(Step step, Cluster cluster) {
    return Eviction.objection(
        step,
        cluster,
        eviction -> {
          Component component = eviction.component();
          if (component.workload().filter(Workload::isInRollout).isPresent()) {
            return Optional.of(component.name() + " is in a rollout");
          }
          return component.serving().size() < component.wanted() || !eviction.replica().isServing()
              ? Optional.of(component.name() + " " + component.state())
              : eviction.lackOfRoom();
        });
  }
}
