package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.faults.Fault;
import io.hcpreconciler.faults.MachineErrors;
import io.hcpreconciler.faults.Match;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Machine;
import io.hcpreconciler.objects.MachineSet;
import io.hcpreconciler.objects.MachineSpec;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Grace;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The Machines of one MachineSet that failed for one cause.
 *
 * @param set empty for a Machine that stands alone, or whose set was not seen
 */
record FailedMachines(Optional<MachineSet> set, Match cause, List<Machine> machines) {

  /** These have a fingerprint of their own. The other causes were released as one. */
  private static final Set<String> TOLD_APART =
      Set.of("CREDENTIALS", "QUOTA", "ZONE", "CAPACITY", "VANISHED", "STOPPED");

  static List<FailedMachines> in(Cluster cluster, Thresholds thresholds) {
    Map<List<Object>, List<Machine>> groups = new LinkedHashMap<>();
    for (Machine machine : wanted(cluster)) {
      // A launch that is retried may yet succeed, so it gets some time.
      if (machine.hasFailed()
          || (isRetrying(machine)
              && cluster.hasLasted(machine.resource().created(), thresholds.stuckAfter()))
          || (MachineErrors.stop(machine).isPresent()
              && cluster.hasLasted(downSince(cluster, machine), thresholds.stuckAfter()))) {
        groups
            .computeIfAbsent(
                List.of(ownerOf(cluster, machine).ref(), detail(causeOf(machine))),
                key -> new ArrayList<>())
            .add(machine);
      }
    }
    return groups.values().stream()
        .map(
            group -> new FailedMachines(setOf(cluster, group.get(0)), causeOf(group.get(0)), group))
        .toList();
  }

  /** A Machine that was made anew may fail as the last did, so its silence is not yet a cure. */
  static Stream<Verdict> launching(Cluster cluster, Thresholds thresholds) {
    return launching(
        wanted(cluster).stream().filter(Machine::awaitsNode).map(Machine::resource),
        cluster,
        thresholds);
  }

  static Stream<Verdict> launching(
      Stream<Resource> withoutNode, Cluster cluster, Thresholds thresholds) {
    return withoutNode
        .filter(
            machine ->
                machine.created().isPresent()
                    && !cluster.hasLasted(machine.created(), Workers.timeToJoin(thresholds)))
        .limit(1)
        .map(any -> new Verdict.Unsure("new Machines have yet to become nodes"));
  }

  /** Without those that are on their way out. */
  static List<Machine> wanted(Cluster cluster) {
    return cluster.all(Input.MACHINES, Machine::new).stream()
        .filter(machine -> !machine.resource().isBeingDeleted())
        .filter(
            machine ->
                setOf(cluster, machine)
                    .filter(set -> set.replicas() == 0 || set.resource().isBeingDeleted())
                    .isEmpty())
        .toList();
  }

  /** Its MachineSet, or else itself. */
  static Resource ownerOf(Cluster cluster, Machine machine) {
    return setOf(cluster, machine).map(MachineSet::resource).orElse(machine.resource());
  }

  static boolean isRetrying(Machine machine) {
    return machine.phase().equals("Provisioning") && !machine.error().isEmpty();
  }

  static String detail(Match cause) {
    return TOLD_APART.contains(cause.fault().detail()) ? cause.fault().detail() : "OTHER";
  }

  boolean areStopped() {
    return cause.id().equals("machine-stopped");
  }

  boolean lackZone() {
    return cause.id().equals("machine-zone");
  }

  /**
   * Starts their problem. A Failed Machine lingers for months, so it answers only for its own node.
   */
  Problem.Builder error(RuleDeclaration rule, Cluster cluster, String message) {
    Set<String> lost =
        machines.stream()
            .map(Machine::nodeName)
            .filter(any -> cause.is(Fault.Trait.ENDS_NODE))
            .collect(Collectors.toSet());
    return Problem.error(rule, subject(), message)
        .fault(Optional.of(cause))
        .since(
            Grace.earliest(
                machines.stream()
                    .map(each -> downSince(cluster, each).or(each.resource()::created))))
        .evidence(evidence())
        .lacks(lacking(cluster, subject()))
        .accountsFor(
            Stream.concat(
                machines.stream().map(Machine::resource),
                cluster.ifSeen(Input.NODES).stream()
                    .filter(
                        node ->
                            lost.contains(node.name()) && new Node(node).hasStoppedReporting())));
  }

  /** The nodes that a MachineSet should have, and has not. */
  static List<Node> lacking(Cluster cluster, Resource owner) {
    MachineSet set = new MachineSet(owner);
    long running =
        of(cluster, set).stream()
            .filter(machine -> machine.isRunning() && MachineErrors.stop(machine).isEmpty())
            .count();
    return Kind.MACHINE_SET.is(owner.ref())
        ? Workers.from(cluster, set, set.replicas() - (int) running)
        : List.of();
  }

  /** All of a set's Machines, failed or not. */
  static List<Machine> of(Cluster cluster, MachineSet set) {
    return cluster.ifSeen(Input.MACHINES).stream()
        .map(Machine::new)
        .filter(machine -> machine.machineSet().equals(set.name()))
        .toList();
  }

  Resource subject() {
    return set.map(MachineSet::resource).orElse(machines.get(0).resource());
  }

  MachineSpec spec() {
    return machines.get(0).spec();
  }

  /** The same, with the Machines of other sets that have the same cause. */
  FailedMachines and(List<FailedMachines> others) {
    return new FailedMachines(
        set,
        cause,
        Stream.concat(Stream.of(this), others.stream())
            .flatMap(each -> each.machines.stream())
            .toList());
  }

  /** "2 Machines of demo-worker", or "Machine demo-1". */
  String describe() {
    List<String> sets = machines.stream().map(Machine::machineSet).distinct().toList();
    if (set.isEmpty() && machines.size() == 1) {
      return "Machine " + machines.get(0).name();
    }
    return Words.count(machines.size(), "Machine")
        + (sets.contains("") ? "" : " of " + Words.list(sets));
  }

  List<String> evidence() {
    Machine first = machines.get(0);
    String names = Words.list(machines.stream().map(Machine::name).toList());
    return areStopped()
        ? List.of("Stopped, with a node that is not Ready: " + names)
        : List.of(
            first.phase() + ": " + names,
            first.error().isEmpty() ? "The Machine gives no error message" : first.error());
  }

  /** Where a change to the MachineSet must be made, if not here. */
  Optional<String> hiveAdvice() {
    return set.flatMap(MachineSet::hivePool)
        .map(
            pool ->
                "Hive would undo a change to the MachineSet. Make it in MachinePool "
                    + pool
                    + ", beside this cluster's ClusterDeployment on the hub.");
  }

  /** What is left to do once the cause is gone. */
  String cleanUp() {
    if (areStopped()) {
      return "A node that was off for long needs its certificate requests approved: kubectl get csr";
    }
    if (machines.stream().noneMatch(Machine::hasFailed)) {
      return "The launch is retried by itself. After a change to the MachineSet, delete these Machines so that new ones take it up.";
    }
    if (machines.stream().anyMatch(Machine::isControlPlane)) {
      return "This is a control plane Machine: follow OpenShift's procedure for replacing an unhealthy etcd member.";
    }
    return (set.isPresent()
            ? "A Failed Machine is never retried. Delete it, and the MachineSet makes a new one: "
            : "A Failed Machine is never retried. Delete it and create it again: ")
        + "kubectl -n openshift-machine-api delete "
        + machines.stream()
            .filter(Machine::hasFailed)
            .map(machine -> Shell.quote("machine.machine.openshift.io/" + machine.name()))
            .collect(Collectors.joining(" "));
  }

  private static Optional<MachineSet> setOf(Cluster cluster, Machine machine) {
    String name = machine.machineSet();
    return cluster.ifSeen(Input.MACHINE_SETS).stream()
        .filter(set -> set.name().equals(name))
        .findFirst()
        .map(MachineSet::new);
  }

  private static Match causeOf(Machine machine) {
    return MachineErrors.stop(machine)
        .orElseGet(() -> MachineErrors.of(machine.resource(), machine.error()));
  }

  private static Optional<Instant> downSince(Cluster cluster, Machine machine) {
    return cluster.ifSeen(Input.NODES).stream()
        .map(Node::new)
        .filter(node -> node.name().equals(machine.nodeName()) && node.isDown())
        .findFirst()
        .flatMap(Node::readySince);
  }
}
