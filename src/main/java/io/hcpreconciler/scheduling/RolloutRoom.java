package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.snapshot.Host;
import io.hcpreconciler.support.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Whether the pods of a rollout would get nodes, if they are like those that they replace. */
public final class RolloutRoom {
  private final Occupancy occupancy;
  private final Map<String, Displacement> byClosedNode = new HashMap<>();

  public RolloutRoom(Host host) {
    occupancy = new Occupancy(host);
  }

  public Host host() {
    return occupancy.host();
  }

  public List<PlacedPod> in(String namespace) {
    return occupancy.in(namespace);
  }

  /**
   * For a new pod once this one has gone. Its own place is free then, unless its node is closed.
   */
  public synchronized Prospect after(PlacedPod pod) {
    boolean isOpen =
        occupancy
            .nodeOf(pod)
            .filter(
                node ->
                    !node.isCordoned()
                        && !node.isDown()
                        && PodSpec.of(pod).untolerated(node).isEmpty()
                        && PodSpec.of(pod).selection().test(node))
            .isPresent();
    return isOpen
        ? Prospect.PLACED
        : byClosedNode
            .computeIfAbsent(pod.node(), node -> new Displacement(occupancy, Set.of(node)))
            .of(pod);
  }

  /** For a new pod while this one and its fellows still run. */
  public synchronized Prospect beside(PlacedPod pod) {
    List<Resident> staying =
        Stream.concat(occupancy.neighbours(pod).stream(), Stream.of(pod))
            .map(each -> new Resident(each.name(), each.node(), PodSpec.of(each)).counted())
            .toList();
    Placement placement =
        Scheduler.place(PodSpec.of(pod).withoutPreemption(), 0, host().nodes(), staying);
    Map<String, Integer> refusals = new TreeMap<>();
    for (Placement.Seat seat : placement.seats()) {
      Optional<String> refusal =
          seat.refusal().map(Rejection::reason).or(() -> shortage(pod, seat.node()));
      if (refusal.isEmpty()) {
        return placement.unknown().isEmpty()
            ? Prospect.PLACED
            : new Prospect(Prospect.Chance.UNKNOWN, placement.doubt().orElseThrow(), List.of());
      }
      refusals.merge(refusal.get(), 1, Integer::sum);
    }
    return new Prospect(
        Prospect.Chance.NONE,
        Words.list(
            refusals.entrySet().stream()
                .map(each -> each.getKey() + " (" + Words.count(each.getValue(), "node") + ")")
                .toList()),
        List.of());
  }

  private Optional<String> shortage(PlacedPod pod, Node node) {
    return occupancy.requestedBy(pod).byName().entrySet().stream()
        .filter(each -> each.getValue() > occupancy.free(node, each.getKey()))
        .findFirst()
        .map(
            each ->
                "short of %s: %s needed"
                    .formatted(
                        each.getKey(), NodeResources.display(each.getKey(), each.getValue())));
  }
}
