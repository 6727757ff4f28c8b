package io.hcpreconciler.rules.cures;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.MachinePart;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.PoolMachine;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.StorageClasses;
import io.hcpreconciler.rules.Cure;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gives a KubeVirt pool whose VMs get no disks the one StorageClass that could be meant. */
final class NameStorageClass implements Cure {
  @Override
  public CureName name() {
    return CureName.NAME_STORAGE_CLASS;
  }

  @Override
  public boolean treats(RuleDeclaration rule) {
    return rule.id().equals("topology/nodepool-machines");
  }

  @Override
  public Set<Input> inputs() {
    return Set.of(
        Input.NODE_POOLS, Input.STORAGE_CLASSES, Input.VM_INSTANCES, Input.VIRTUAL_MACHINES);
  }

  @Override
  public Optional<Plan> plan(Case trouble) {
    Cluster cluster = trouble.cluster();
    NodePool pool = new NodePool(trouble.cause().subject());
    if (!trouble.cause().fault().equals(Optional.of("machine-disk"))
        || cluster.hostedCluster().filter(HostedCluster::hasLocalVms).isEmpty()
        || !cluster.has(Input.STORAGE_CLASSES)) {
      return Optional.empty();
    }
    StorageClasses classes = new StorageClasses(cluster.all(Input.STORAGE_CLASSES));
    boolean lacksOne =
        pool.storageClass().isEmpty()
            ? !classes.hasDefaultForVms()
            : classes.named(pool.storageClass()).isEmpty();
    return classes
        .plainChoiceForVms()
        .filter(any -> lacksOne)
        .map(name -> plan(pool, name, trouble.cause()));
  }

  private static Plan plan(NodePool pool, String name, Problem cause) {
    Resource object = pool.resource();
    List<PatchOp> patch = new ArrayList<>();
    if (!pool.storageClass().isEmpty()) {
      patch.add(PatchOp.test(object, NodePool.STORAGE_CLASS));
    }
    patch.add(PatchOp.set(object, NodePool.STORAGE_CLASS, Json.object().stringNode(name)));
    return new Plan(
        "Name StorageClass " + name + " in the root volume of NodePool " + pool.name(),
        "StorageClass " + name + " exists, and is the only one that could be meant",
        "The pool makes its VMs anew. Check that this class is meant for VM disks: without ReadWriteMany they cannot migrate.",
        List.of("none of its VMs has started", "it replaces its machines when its spec changes"),
        List.of(new Stage(new Step.Patch(object, patch), Goal.working(object.ref()))),
        Optional.of(patched -> withNewVms(patched, cause)));
  }

  /** The pool passes on what its machines say, so their complaint goes with them. */
  private static Cluster withNewVms(Cluster patched, Problem cause) {
    return Projection.without(patched, each -> cause.trouble().accountsFor().contains(each.ref()));
  }

  @Override
  public Optional<String> objection(Step step, Cluster cluster) {
    NodePool pool = new NodePool(cluster.find(step.object()).orElseThrow());
    String parent = NodePool.STORAGE_CLASS.substring(0, NodePool.STORAGE_CLASS.lastIndexOf('/'));
    if (pool.updatesInPlace() || pool.updatesOnDelete()) {
      return Optional.of(
          "the pool does not replace its machines by itself, so they would keep their disks");
    } else if (!Json.has(pool.resource().json(), parent)) {
      return Optional.of(
          "the pool has no rootVolume.persistent, whose defaults only the server knows");
    }
    return cluster
        .reading(Input.VIRTUAL_MACHINES)
        .whyUnseen()
        .or(
            () ->
                Optional.of("a VM of the pool has started, and would be made anew")
                    .filter(any -> pool.nodes().orElse(1) > 0 || hasStartedVm(pool, cluster)));
  }

  private static boolean hasStartedVm(NodePool pool, Cluster cluster) {
    return Stream.of(Input.VIRTUAL_MACHINES, Input.VM_INSTANCES)
        .flatMap(input -> cluster.ifSeen(input).stream())
        .filter(
            vm ->
                vm.name().startsWith(pool.name() + "-")
                    || PoolMachine.poolOf(vm).equals(pool.name()))
        .anyMatch(
            vm ->
                new MachinePart(vm).isUp()
                    || Json.text(vm.json(), "/status/phase").equals("Running"));
  }
}
