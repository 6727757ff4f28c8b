package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Machine;
import io.hcpreconciler.objects.MachineSet;
import io.hcpreconciler.objects.MachineSpec;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The Machines of one MachineSet that failed for one cause.
 *
 * @param set empty for a Machine that stands alone, or whose set was not seen
 */
record FailedMachines(Optional<MachineSet> set, LaunchError cause, List<Machine> machines) {

  static List<FailedMachines> in(Cluster cluster, Thresholds thresholds) {
    Instant cutoff = cluster.now().minus(thresholds.stuckAfter());
    Map<String, MachineSet> sets = new HashMap<>();
    cluster.ifSeen(Input.MACHINE_SETS).forEach(set -> sets.put(set.name(), new MachineSet(set)));
    Map<List<Object>, List<Machine>> groups = new LinkedHashMap<>();
    for (Machine machine : cluster.all(Input.MACHINES, Machine::new)) {
      MachineSet set = sets.get(machine.machineSet());
      boolean leaving =
          machine.resource().isBeingDeleted()
              || (set != null && (set.replicas() == 0 || set.resource().isBeingDeleted()));
      if (!leaving && (machine.hasFailed() || keepsFailing(machine, cutoff))) {
        Resource owner = set == null ? machine.resource() : set.resource();
        groups
            .computeIfAbsent(
                List.of(owner.ref(), LaunchError.of(machine.error())), key -> new ArrayList<>())
            .add(machine);
      }
    }
    return groups.values().stream()
        .map(
            group ->
                new FailedMachines(
                    Optional.ofNullable(sets.get(group.get(0).machineSet())),
                    LaunchError.of(group.get(0).error()),
                    group))
        .toList();
  }

  /** Whether the nodes that the cause's MachineSet lacks would help the symptom. */
  static boolean explain(Cluster cluster, Problem cause, Problem symptom) {
    if (!cause.subject().kind().equals(Kind.MACHINE_SET.kind())) {
      return false;
    }
    MachineSet set = new MachineSet(cause.subject());
    int running = (int) of(cluster, set).stream().filter(Machine::isRunning).count();
    return MissingNodes.explain(
        cluster, Workers.from(cluster, set, set.replicas() - running), symptom);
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

  /** "2 Machines of demo-worker", or "Machine demo-1". */
  String describe() {
    return set.map(owner -> Words.count(machines.size(), "Machine") + " of " + owner.name())
        .orElse("Machine " + machines.get(0).name());
  }

  List<String> evidence() {
    Machine first = machines.get(0);
    return List.of(
        first.phase() + ": " + Words.list(machines.stream().map(Machine::name).toList()),
        first.error().isEmpty() ? "The Machine gives no error message" : first.error());
  }

  /** What is left to do once the cause is gone. */
  String cleanUp() {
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

  /** A launch that is retried may yet succeed, so it gets some time. */
  private static boolean keepsFailing(Machine machine, Instant cutoff) {
    return machine.phase().equals("Provisioning")
        && !machine.error().isEmpty()
        && machine.resource().created().filter(created -> !created.isAfter(cutoff)).isPresent();
  }
}
