package io.hcpreconciler.rules.maintenance;

import com.google.common.collect.Sets;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.scheduling.Displacement;
import io.hcpreconciler.scheduling.MovedPods;
import io.hcpreconciler.scheduling.Occupancy;
import io.hcpreconciler.snapshot.ClusterId;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some nodes are lost at once, and then others are drained together. */
final class Disruption {
  private final Tenants tenants;
  private final Set<String> drained;
  private final Set<String> lost;
  private final Displacement displacement;
  private final Map<ClusterId, List<PlacedPod>> hit;

  private final Map<String, PlacedPod> arrived;

  Disruption(Tenants tenants, Set<String> drained, Set<String> lost) {
    this(
        tenants,
        drained,
        lost,
        Map.of(),
        new Displacement(tenants.occupancy(), Sets.union(drained, lost).immutableCopy()));
  }

  /** One node's turn, with the pods that have come to it from earlier ones, by their ids. */
  Disruption(
      Tenants tenants, MovedPods moved, MovedPods.Turn turn, Map<String, PlacedPod> arrived) {
    this(
        tenants,
        Set.of(turn.node().name()),
        Set.of(),
        arrived,
        new Displacement(tenants.occupancy(), moved, turn, arrived.keySet()));
  }

  private Disruption(
      Tenants tenants,
      Set<String> drained,
      Set<String> lost,
      Map<String, PlacedPod> arrived,
      Displacement displacement) {
    this.arrived = arrived;
    this.displacement = displacement;
    this.tenants = tenants;
    this.drained = drained;
    this.lost = lost;
    Set<String> closed = new TreeSet<>(drained);
    closed.addAll(lost);
    hit =
        Stream.concat(
                closed.stream().flatMap(node -> tenants.occupancy().on(node).stream()),
                arrived.values().stream())
            .filter(pod -> loses(pod) || evicts(pod))
            .collect(Collectors.groupingBy(pod -> tenants.of(pod).cluster().id()));
  }

  Tenants tenants() {
    return tenants;
  }

  Occupancy occupancy() {
    return tenants.occupancy();
  }

  Displacement displacement() {
    return displacement;
  }

  /** The pods that are taken to have come to the node in earlier turns. */
  Stream<PlacedPod> arrived() {
    return arrived.values().stream();
  }

  boolean drains() {
    return !lost.containsAll(drained);
  }

  boolean loses(PlacedPod pod) {
    return lost.contains(pod.node());
  }

  boolean evicts(PlacedPod pod) {
    return (drained.contains(pod.node()) || (!arrived.isEmpty() && arrived.containsKey(pod.id())))
        && !loses(pod)
        && !pod.belongsToNode();
  }

  /** The cluster's pods that are lost or evicted. */
  List<PlacedPod> hit(Tenant tenant) {
    return hit.getOrDefault(tenant.cluster().id(), List.of());
  }

  /** Whether it may find room only by preempting a pod that a cluster cannot do without. */
  boolean mayPreemptEssential(PlacedPod pod) {
    List<String> outranked = displacement.moves(pod) ? tenants.outrankedBy(pod) : List.of();
    return !outranked.isEmpty() && !Collections.disjoint(outranked, displacement.of(pod).crowded());
  }

  /** Such as "etcd-1 on host-2 is not Ready", for each pod that does not serve now. */
  List<String> notServing(List<PlacedPod> pods) {
    return pods.stream()
        .filter(pod -> !occupancy().isServing(pod))
        .map(
            pod ->
                pod.node().isEmpty()
                    ? pod.name() + " has no node"
                    : pod.name() + " on " + pod.node() + " is not Ready")
        .toList();
  }
}
