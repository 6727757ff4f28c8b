package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.DisruptionBudget;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Volume;
import io.hcpreconciler.objects.Workload;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * One management cluster as a whole: its nodes, and all that runs on them.
 *
 * @param own the outline of the management cluster itself, if the inventory has it
 * @param hosted the outlines of the clusters that it hosts
 * @param volumes by {@code NS/NAME} of their claim
 * @param replicas how many pods each workload wants, by {@code NS/NAME}
 */
public record Host(
    Optional<Cluster> own,
    List<Cluster> hosted,
    List<Node> nodes,
    List<PlacedPod> pods,
    List<DisruptionBudget> budgets,
    Map<String, Volume> volumes,
    Map<String, Integer> replicas,
    List<Gap> gaps) {

  /**
   * Objects that were not seen.
   *
   * @param namespace "" for those of the management cluster's own namespaces
   * @param failed whether they should have been readable
   */
  public record Gap(Kind kind, String namespace, String reason, boolean failed) {}

  /** The same, with each pod changed. */
  public Host withPods(UnaryOperator<PlacedPod> change) {
    return new Host(
        own, hosted, nodes, pods.stream().map(change).toList(), budgets, volumes, replicas, gaps);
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
        case POD -> factory.of(object).ifPresent(pod -> pods.putIfAbsent(id, pod));
        case DISRUPTION_BUDGET -> budgets.putIfAbsent(id, new DisruptionBudget(object));
        case VOLUME -> volumes.putIfAbsent(object.name(), new Volume(object));
        case VOLUME_CLAIM -> claims.putIfAbsent(id, Volume.boundTo(object));
        case DEPLOYMENT, STATEFUL_SET ->
            replicas.merge(id, new Workload(object).replicas(), Math::max);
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
          List.copyOf(gaps));
    }
  }
}
