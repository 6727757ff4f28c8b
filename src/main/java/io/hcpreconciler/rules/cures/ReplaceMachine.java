package io.hcpreconciler.rules.cures;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.FailedWorker;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Machine;
import io.hcpreconciler.objects.MachinePart;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Cure;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Deletes workers' Failed Machines, which nothing retries, so that their sets make new ones. */
final class ReplaceMachine implements Cure {
  @Override
  public CureName name() {
    return CureName.REPLACE_MACHINE;
  }

  @Override
  public boolean treats(RuleDeclaration rule) {
    return Set.of("topology/machine-failed", "topology/nodepool-machines").contains(rule.id());
  }

  @Override
  public Set<Input> inputs() {
    return Set.of(
        Input.MACHINES, Input.MACHINE_SETS, Input.NODE_POOLS, Input.POOL_MACHINES, Input.NODES);
  }

  @Override
  public Optional<Plan> plan(Case trouble) {
    Cluster cluster = trouble.cluster();
    Map<Resource, List<Resource>> byOwner = new LinkedHashMap<>();
    Stream.concat(Stream.of(trouble.cause()), trouble.symptoms().stream())
        .filter(each -> each.rule().equals(trouble.cause().rule()))
        .forEach(each -> byOwner.put(each.subject(), failed(each, cluster)));
    byOwner.values().removeIf(List::isEmpty);
    List<Resource> all = byOwner.values().stream().flatMap(List::stream).distinct().toList();
    if (all.isEmpty()) {
      return Optional.empty();
    }
    List<Step> steps =
        all.stream().<Step>map(each -> new Step.Delete(each.ref(), each.uid())).toList();
    List<Resource> owners = List.copyOf(byOwner.keySet());
    Stage first =
        new Stage(
            steps.get(0), Goal.ready(owners.get(0).ref(), nodesOf(owners.get(0), cluster) + 1));
    Stage rest =
        new Stage(
            steps.subList(1, steps.size()),
            owners.stream().map(each -> Goal.working(each.ref())).toList());
    return Optional.of(
        new Plan(
            "Once the cause is mended, delete " + Words.count(all.size(), "Failed Machine"),
            "No Failed Machine is left, and %s still %s for as many"
                .formatted(
                    Words.list(owners.stream().map(Resource::name).toList()),
                    owners.size() == 1 ? "asks" : "ask"),
            "It is tried only once, and a new Machine fails too unless the cause is mended first. A Failed Machine may leave its instance behind in the cloud.",
            List.of("each is a worker's, has Failed, never had a Node, and has a MachineSet"),
            rest.steps().isEmpty() ? List.of(first) : List.of(first, rest),
            Optional.of(before -> without(all, before))));
  }

  @Override
  public Optional<String> objection(Step step, Cluster cluster) {
    Optional<Resource> machine = cluster.find(step.object());
    if (machine.isEmpty()) {
      return Optional.of(step.object().display() + " was not seen");
    } else if (Kind.MACHINE.is(step.object())
        && cluster.ifSeen(Input.MACHINE_SETS).stream()
            .noneMatch(set -> set.name().equals(new Machine(machine.get()).machineSet()))) {
      return Optional.of("no MachineSet was seen that would replace " + step.object().name());
    } else if (cluster.isOn(Platform.AGENT)) {
      return Optional.of("an Agent's Machine needs its host to be unbound and booted again");
    }
    return new FailedWorker(machine.get())
        .objection()
        .or(
            () ->
                cluster.ifSeen(Input.NODES).stream()
                    .filter(node -> new Machine(machine.get()).resembles(new Node(node)))
                    .findFirst()
                    .map(
                        node ->
                            "the Node " + node.name() + " may be " + step.object().name() + "'s"));
  }

  /**
   * Only those that the finding is about: a set's other Machines may have failed for another cause.
   */
  private static List<Resource> failed(Problem problem, Cluster cluster) {
    return Stream.of(Input.MACHINES, Input.POOL_MACHINES)
        .flatMap(input -> cluster.ifSeen(input).stream())
        .filter(each -> problem.trouble().accountsFor().contains(each.ref()))
        .filter(each -> new FailedWorker(each).hasFailed())
        .toList();
  }

  private static int nodesOf(Resource owner, Cluster cluster) {
    if (Kind.NODE_POOL.is(owner.ref())) {
      return new NodePool(owner).nodes().orElse(0);
    }
    return (int)
        cluster.ifSeen(Input.MACHINES).stream()
            .map(Machine::new)
            .filter(each -> each.machineSet().equals(owner.name()))
            .filter(
                each ->
                    cluster.ifSeen(Input.NODES).stream()
                        .anyMatch(node -> node.name().equals(each.nodeName()) && node.is("Ready")))
            .count();
  }

  /** A platform's own machine, its VM and its disks go with a Machine. */
  private static Cluster without(List<Resource> machines, Cluster cluster) {
    Set<String> names =
        machines.stream().map(each -> new MachinePart(each).machine()).collect(Collectors.toSet());
    return Projection.without(
        cluster,
        each ->
            each.namespace().equals(machines.get(0).namespace())
                && names.contains(new MachinePart(each).machine()));
  }
}
