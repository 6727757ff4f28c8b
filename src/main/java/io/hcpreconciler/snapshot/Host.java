package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.DisruptionBudget;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.VmInstance;
import io.hcpreconciler.objects.Volume;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.support.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One management cluster as a whole: its nodes, and all that runs on them.
 *
 * @param own the outline of the management cluster itself, if the inventory has it
 * @param hosted the outlines of the clusters that it hosts
 * @param volumes by {@code NS/NAME} of their claim
 * @param replicas how many pods each workload wants, by {@code NS/NAME}
 * @param leaving how many pods of each workload are terminating, and so not among the pods
 * @param machines the virtual machines that were seen, by {@code NS/NAME}
 */
public record Host(
    Optional<Cluster> own,
    List<Cluster> hosted,
    List<Node> nodes,
    List<PlacedPod> pods,
    List<DisruptionBudget> budgets,
    Map<String, Volume> volumes,
    Map<String, Integer> replicas,
    Map<String, Integer> leaving,
    Map<String, VmInstance> machines,
    List<Gap> gaps) {

  public Hub hub() {
    return Stream.concat(own.stream(), hosted.stream())
        .map(Cluster::hub)
        .findFirst()
        .orElse(Hub.UNNAMED);
  }

  /** How many there should be of these pods, with those that are missing or terminating. */
  public int wanted(List<PlacedPod> some) {
    Map<String, Integer> seen = new HashMap<>();
    some.forEach(pod -> seen.merge(pod.componentId(), 1, Integer::sum));
    seen.replaceAll(
        (id, count) ->
            Math.max(count, replicas.getOrDefault(id, count + leaving.getOrDefault(id, 0))));
    return seen.values().stream().mapToInt(Integer::intValue).sum();
  }

  public boolean keepsCrashing(PlacedPod pod) {
    return pod.lastCrash().isPresent()
        && Stream.concat(own.stream(), hosted.stream())
            .anyMatch(cluster -> pod.keepsCrashing(cluster.now()));
  }

  /** The virtual machine that runs in a pod, if it was seen. */
  public Optional<VmInstance> machineIn(PlacedPod pod) {
    return Optional.ofNullable(machines.get(pod.componentId()));
  }

  /**
   * Objects that were not seen.
   *
   * @param namespace "" for those of the management cluster's own namespaces
   * @param failed whether they should have been readable
   */
  public record Gap(Kind kind, String namespace, String reason, boolean failed) {}

  /** The same, with other nodes and budgets. */
  public Host with(List<Node> otherNodes, List<DisruptionBudget> otherBudgets) {
    return new Host(
        own, hosted, otherNodes, pods, otherBudgets, volumes, replicas, leaving, machines, gaps);
  }

  /** The same, with each pod changed. */
  public Host withPods(UnaryOperator<PlacedPod> change) {
    return new Host(
        own,
        hosted,
        nodes,
        pods.stream().map(change).toList(),
        budgets,
        volumes,
        replicas,
        leaving,
        machines,
        gaps);
  }

  /** Takes objects one at a time, and keeps little of each. Of two copies, the first counts. */
  public static final class Builder {
    private final List<Cluster> clusters;
    private final PlacedPod.Factory factory = new PlacedPod.Factory();
    private final Map<String, Node> nodes = new TreeMap<>();
    private final Map<String, PlacedPod> pods = new TreeMap<>();
    private final Map<String, DisruptionBudget> budgets = new TreeMap<>();
    private final Map<String, Volume> volumes = new HashMap<>();
    private final Map<String, String> claims = new HashMap<>();
    private final Map<String, Integer> replicas = new HashMap<>();
    private final Map<String, Integer> existing = new TreeMap<>();
    private final Map<String, String> leaving = new HashMap<>();
    private final Map<String, VmInstance> machines = new HashMap<>();
    private final Set<Gap> gaps = new LinkedHashSet<>();
    private Optional<Cluster> guest = Optional.empty();

    public Builder(List<Cluster> outlines) {
      this.clusters = outlines;
    }

    /** Makes it a guest's own nodes and pods, and not those of a management cluster. */
    public Builder standingFor(Cluster cluster) {
      guest =
          Optional.of(
              new Cluster(
                  ClusterId.standalone(cluster.id().name(), null), "", cluster.now(), Map.of()));
      return this;
    }

    public void add(Kind kind, Resource object) {
      String id = object.namespace() + "/" + object.name();
      switch (kind) {
        case NODE -> nodes.putIfAbsent(id, new Node(object));
        case POD -> {
          factory.of(object).ifPresent(pod -> pods.putIfAbsent(id, pod));
          Pod pod = new Pod(object);
          if (pod.isTerminating()) {
            leaving.put(id, object.namespace() + "/" + pod.component());
          }
        }
        case VM_INSTANCE -> machines.putIfAbsent(id, VmInstance.of(object));
        case DISRUPTION_BUDGET -> budgets.putIfAbsent(id, new DisruptionBudget(object));
        case VOLUME -> volumes.putIfAbsent(object.name(), new Volume(object));
        case VOLUME_CLAIM -> claims.putIfAbsent(id, Volume.boundTo(object));
        case DEPLOYMENT, STATEFUL_SET -> {
          replicas.merge(id, new Workload(object).replicas(), Math::max);
          existing.merge(id, new Workload(object).existingPods(), Math::max);
        }
        default -> throw new IllegalArgumentException(kind + " has no part in a simulation");
      }
    }

    public void add(Kind kind, String namespace, Reading reading) {
      if (reading instanceof Reading.Seen seen) {
        seen.resources().forEach(object -> add(kind, object));
      }
      reading
          .whyUnseen()
          .ifPresent(why -> gaps.add(new Gap(kind, namespace, why, reading.failure().isPresent())));
    }

    /** Records that a list of every namespace was not seen. */
    public void lacks(Kind kind, Reading why) {
      add(kind, "", why);
      clusters.stream()
          .flatMap(cluster -> cluster.hostedCluster().stream())
          .forEach(hosted -> add(kind, hosted.controlPlaneNamespace(), why));
    }

    public boolean hasVirtualMachines() {
      return pods.values().stream().anyMatch(PlacedPod::isVirtualMachine);
    }

    /** Files can leave out a pod that exists, and it could be on any node. */
    public void doubtMissingPods() {
      Map<String, Integer> seen = leavingByWorkload();
      for (PlacedPod pod : pods.values()) {
        String id = pod.componentId();
        // A Deployment's ReplicaSet is named after it, and the pod's labels may not show that.
        seen.merge(
            pod.isOwnedBy("ReplicaSet") ? id.replaceFirst("-[^-/]*$", "") : id, 1, Integer::sum);
      }
      Set<String> doubted = new HashSet<>();
      gaps.stream().filter(gap -> gap.kind == Kind.POD).forEach(gap -> doubted.add(gap.namespace));
      existing.forEach(
          (id, count) -> {
            String namespace = id.substring(0, id.indexOf('/'));
            int held = seen.getOrDefault(id, 0);
            if (held < count && doubted.add(namespace)) {
              String why =
                  "the files hold %d of the %s of %s"
                      .formatted(held, Words.count(count, "pod"), id);
              gaps.add(new Gap(Kind.POD, namespace, why, false));
            }
          });
    }

    private Map<String, Integer> leavingByWorkload() {
      Map<String, Integer> counts = new HashMap<>();
      leaving.values().forEach(id -> counts.merge(id, 1, Integer::sum));
      return counts;
    }

    public Host build() {
      Map<String, Volume> byClaim = new HashMap<>();
      volumes.values().forEach(volume -> volume.claim().ifPresent(id -> byClaim.put(id, volume)));
      claims.forEach(
          (id, name) ->
              Optional.ofNullable(volumes.get(name)).ifPresent(volume -> byClaim.put(id, volume)));
      return new Host(
          clusters.stream().filter(cluster -> !cluster.id().isHosted()).findFirst().or(() -> guest),
          clusters.stream().filter(cluster -> cluster.hostedCluster().isPresent()).toList(),
          List.copyOf(nodes.values()),
          List.copyOf(pods.values()),
          List.copyOf(budgets.values()),
          byClaim,
          replicas,
          leavingByWorkload(),
          machines,
          List.copyOf(gaps));
    }
  }
}
