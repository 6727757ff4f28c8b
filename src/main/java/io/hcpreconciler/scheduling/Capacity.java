package io.hcpreconciler.scheduling;

import io.hcpreconciler.finding.NodeFit;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The room that a management cluster has left for whole control planes. It is an estimate: the
 * largest pods go first, each to the emptiest node that takes it, and nobody is preempted.
 */
public final class Capacity {

  /** The replicas of one workload of a control plane. */
  public static final class Component {
    private final String name;
    private final Amounts requests;
    private final int replicas;

    private Component(String name, Amounts requests, int replicas) {
      this.name = name;
      this.requests = requests;
      this.replicas = replicas;
    }

    public static Component like(PlacedPod pod, int replicas, Occupancy occupancy) {
      return new Component(pod.component(), occupancy.requestedBy(pod), replicas);
    }
  }

  /**
   * The first pod that has no node, and why each node refuses it.
   *
   * @param resource the one that is short on the most nodes that would otherwise take the pod
   */
  public record Shortage(String component, List<NodeFit> nodes, Optional<String> resource) {}

  /** How many more control planes would fit, and the resource that keeps the next one out. */
  public record Headroom(int count, Optional<String> limitedBy) {}

  private final Occupancy occupancy;
  private final Map<String, Map<String, Long>> taken = new HashMap<>();

  public Capacity(Occupancy occupancy) {
    this.occupancy = occupancy;
  }

  public static long memoryOf(List<Component> components) {
    return total(components, "memory");
  }

  public static String describe(List<Component> components) {
    return "%s, with requests for %s of CPU and %s of memory"
        .formatted(
            Words.count(total(components, "pods"), "pod"),
            NodeResources.display("cpu", total(components, "cpu")),
            NodeResources.display("memory", memoryOf(components)));
  }

  /** Takes the room for all of a control plane, or for none of it. */
  public Optional<Shortage> take(ControlPlanePods pods, List<Component> components) {
    return take(seats(pods), AntiAffinity.apartBy(pods.pod()), components);
  }

  /**
   * How many more such control planes would fit, up to {@link Simulation#MOST_COUNTED}. It takes no
   * room.
   */
  public Headroom count(ControlPlanePods pods, List<Component> components) {
    Capacity copy = new Capacity(occupancy);
    taken.forEach((node, amounts) -> copy.taken.put(node, new HashMap<>(amounts)));
    List<Placement.Seat> seats = seats(pods);
    List<String> apartBy = AntiAffinity.apartBy(pods.pod());
    for (int count = 0; count < Simulation.MOST_COUNTED; count++) {
      Optional<Shortage> shortage = copy.take(seats, apartBy, components);
      if (shortage.isPresent()) {
        return new Headroom(count, shortage.get().resource());
      }
    }
    return new Headroom(Simulation.MOST_COUNTED, Optional.empty());
  }

  private List<Placement.Seat> seats(ControlPlanePods pods) {
    return Scheduler.place(pods.pod(), 0, occupancy.host().nodes(), List.of()).seats();
  }

  private Optional<Shortage> take(
      List<Placement.Seat> seats, List<String> apartBy, List<Component> components) {
    List<Runnable> undo = new ArrayList<>();
    for (Component component :
        components.stream()
            .sorted(Comparator.comparingLong(each -> -each.requests.get("memory")))
            .toList()) {
      List<Node> used = new ArrayList<>();
      while (used.size() < component.replicas) {
        Optional<Node> emptiest =
            seats.stream()
                .filter(seat -> refusal(seat, component, apartBy, used).isEmpty())
                .map(Placement.Seat::node)
                .max(Comparator.comparingDouble(node -> copiesOn(node, component)));
        if (emptiest.isEmpty()) {
          List<NodeFit> nodes =
              seats.stream()
                  .map(
                      seat ->
                          new NodeFit(
                              seat.node().name(),
                              seat.node().zone().orElse(null),
                              NodeFit.State.REFUSED,
                              refusal(seat, component, apartBy, used).orElseThrow()))
                  .toList();
          Optional<String> resource =
              scarcest(
                  seats.stream().filter(seat -> bar(seat, apartBy, used).isEmpty()).toList(),
                  component);
          undo.forEach(Runnable::run);
          return Optional.of(new Shortage(component.name, nodes, resource));
        }
        Node node = emptiest.get();
        used.add(node);
        charge(node, component, 1);
        undo.add(() -> charge(node, component, -1));
      }
    }
    return Optional.empty();
  }

  private Optional<String> refusal(
      Placement.Seat seat, Component component, List<String> apartBy, List<Node> used) {
    Node node = seat.node();
    return bar(seat, apartBy, used)
        .or(
            () ->
                shortOn(node, component)
                    .findFirst()
                    .map(
                        name ->
                            NodeResources.shortOf(
                                name, free(node, name), component.requests.get(name))));
  }

  /** Why the node would refuse the pod, however much room it had. */
  private static Optional<String> bar(Placement.Seat seat, List<String> apartBy, List<Node> used) {
    Node node = seat.node();
    if (seat.refusal().isPresent()) {
      return seat.refusal().map(Rejection::reason);
    }
    for (String key : apartBy) {
      Optional<String> domain = node.label(key);
      if (domain.isPresent() && used.stream().anyMatch(other -> other.label(key).equals(domain))) {
        return Optional.of("anti-affinity with another replica");
      }
    }
    return Optional.empty();
  }

  private Stream<String> shortOn(Node node, Component component) {
    return component.requests.byName().entrySet().stream()
        .filter(each -> each.getValue() > free(node, each.getKey()))
        .map(Map.Entry::getKey);
  }

  private Optional<String> scarcest(List<Placement.Seat> seats, Component component) {
    return seats.stream()
        .flatMap(seat -> shortOn(seat.node(), component))
        .collect(Collectors.groupingBy(name -> name, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  /** How many times over the node could take the pod. */
  private double copiesOn(Node node, Component component) {
    return component.requests.byName().entrySet().stream()
        .filter(each -> each.getValue() > 0)
        .mapToDouble(each -> (double) free(node, each.getKey()) / each.getValue())
        .min()
        .orElseThrow();
  }

  private long free(Node node, String resource) {
    return occupancy.free(node, resource)
        - taken.getOrDefault(node.name(), Map.of()).getOrDefault(resource, 0L);
  }

  private void charge(Node node, Component component, int pods) {
    Map<String, Long> onNode = taken.computeIfAbsent(node.name(), any -> new HashMap<>());
    component
        .requests
        .byName()
        .forEach((name, amount) -> onNode.merge(name, pods * amount, Long::sum));
  }

  private static long total(List<Component> components, String resource) {
    return components.stream().mapToLong(each -> each.replicas * each.requests.get(resource)).sum();
  }
}
