package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.scheduling.Rejection.Obstacle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A model of kube-scheduler's filters. Scores only choose among nodes, so every choice is tried.
 */
public final class Scheduler {
  private static final int MOST_REPLICAS = 1000;

  /** How many node checks the search through the scheduler's choices may cost. */
  private static final int SEARCH_BUDGET = 200_000;

  private final PodSpec pod;
  private final List<Node> nodes;
  private final List<Room> rooms = new ArrayList<>();
  private final List<Skew> skews;
  private final List<Bar> bars;

  /** The topology keys by which the replicas avoid each other. */
  private final List<String> apartBy;

  private final Set<String> unknown = new LinkedHashSet<>();

  /** A resident that shuts the pod out of the nodes whose label {@code key} has {@code value}. */
  private record Bar(String key, String value, Resident resident) {}

  private Scheduler(PodSpec pod, List<Node> nodes, List<Resident> residents) {
    this.pod = pod;
    this.nodes = nodes;
    Map<String, List<Resident>> byNode =
        residents.stream().collect(Collectors.groupingBy(Resident::node));

    unknown.addAll(pod.unmodelled());
    if (!pod.requests().readable()) {
      unknown.add("a resource request that is no quantity");
    }
    skews = pod.spreads().stream().map(spread -> new Skew(spread, pod, nodes, byNode)).toList();
    if (!skews.isEmpty()
        && residents.stream()
            .anyMatch(r -> givesWay(r) && r.pod().namespace().equals(pod.namespace()))) {
      unknown.add("preemption under a hard spread");
    }
    apartBy =
        pod.repulsions().stream()
            .filter(term -> term.repels(pod))
            .map(PodSpec.Repulsion::key)
            .distinct()
            .toList();
    bars = bars(byNode);
    BiFunction<Node, List<Resident>, Room> filters = Room.filters(pod);
    for (Node node : nodes) {
      List<Resident> staying =
          byNode.getOrDefault(node.name(), List.of()).stream().filter(r -> !givesWay(r)).toList();
      Room room = filters.apply(node, staying);
      rooms.add(room.replicas() == 0 ? room : barred(node).orElse(room));
    }
  }

  public static Placement place(
      PodSpec pod, int replicas, List<Node> nodes, List<Resident> residents) {
    Scheduler scheduler = new Scheduler(pod, nodes, residents);
    Placement placement = scheduler.place(replicas);
    if (scheduler.bars.stream().noneMatch(bar -> scheduler.givesWay(bar.resident))) {
      return placement;
    }
    // A pod that is preempted from one node takes its anti-affinity off the others too.
    List<Resident> staying = residents.stream().filter(r -> !scheduler.givesWay(r)).toList();
    return placement.or(new Scheduler(pod, nodes, staying).place(replicas));
  }

  private Placement place(int wanted) {
    int[] placed = new int[nodes.size()];
    int total = 0;
    List<Optional<Rejection>> refusals = refusals(placed);
    while (total < wanted && refusals.stream().anyMatch(Optional::isEmpty)) {
      if (total == MOST_REPLICAS) {
        unknown.add("more than " + MOST_REPLICAS + " replicas");
        break;
      }
      placed[open(refusals).boxed().min(Comparator.comparingInt(i -> placed[i])).orElseThrow()]++;
      total++;
      refusals = refusals(placed);
    }
    TreeSet<Integer> outcomes = new TreeSet<>(Set.of(total));
    if (unknown.isEmpty() && orderCanMatter()) {
      outcomes.addAll(everyOutcome(wanted));
    }
    List<Placement.Seat> seats = new ArrayList<>();
    for (int i = 0; i < placed.length; i++) {
      seats.add(new Placement.Seat(nodes.get(i), placed[i], refusals.get(i)));
    }
    return new Placement(
        wanted, outcomes.first(), outcomes.last(), List.copyOf(seats), List.copyOf(unknown));
  }

  /**
   * With limits on nodes and on one kind of domain that groups them, every order places as many.
   * Two kinds that cut across each other, or a spread, can lead into a dead end.
   */
  private boolean orderCanMatter() {
    return skews.stream().anyMatch(Skew::countsReplicas)
        || apartBy.stream().filter(this::groupsNodes).count() > 1;
  }

  private boolean groupsNodes(String key) {
    List<String> values = nodes.stream().flatMap(node -> node.label(key).stream()).toList();
    return new HashSet<>(values).size() < values.size();
  }

  /** How many replicas are placed at the end of each sequence of choices. */
  private Set<Integer> everyOutcome(int wanted) {
    Set<Integer> outcomes = new HashSet<>();
    Collection<int[]> states = List.of(new int[nodes.size()]);
    long cost = 0;
    for (int total = 0; total < wanted && !states.isEmpty(); total++) {
      Map<String, int[]> next = new HashMap<>();
      for (int[] state : states) {
        int[] choices = open(refusals(state)).toArray();
        cost += (long) (choices.length + 1) * nodes.size();
        if (cost > SEARCH_BUDGET) {
          unknown.add("this many orders of placement");
          return outcomes;
        }
        if (choices.length == 0) {
          outcomes.add(total);
        }
        for (int choice : choices) {
          int[] chosen = state.clone();
          chosen[choice]++;
          next.putIfAbsent(Arrays.toString(chosen), chosen);
        }
      }
      states = next.values();
    }
    if (!states.isEmpty()) {
      outcomes.add(wanted);
    }
    return outcomes;
  }

  /** Why each node would refuse the next replica, once node {@code i} has {@code placed[i]}. */
  private List<Optional<Rejection>> refusals(int[] placed) {
    List<Function<Node, Optional<Rejection>>> filters = new ArrayList<>();
    apartBy.forEach(key -> filters.add(apart(key, placed)));
    skews.forEach(skew -> filters.add(skew.after(placed)));
    List<Optional<Rejection>> refusals = new ArrayList<>(placed.length);
    for (int i = 0; i < placed.length; i++) {
      Room room = rooms.get(i);
      Optional<Rejection> refusal =
          placed[i] >= room.replicas() ? Optional.of(room.limit()) : Optional.empty();
      for (int f = 0; f < filters.size() && refusal.isEmpty(); f++) {
        refusal = filters.get(f).apply(nodes.get(i));
      }
      refusals.add(refusal);
    }
    return refusals;
  }

  private Function<Node, Optional<Rejection>> apart(String key, int[] placed) {
    Set<String> taken =
        IntStream.range(0, placed.length)
            .filter(i -> placed[i] > 0)
            .boxed()
            .flatMap(i -> nodes.get(i).label(key).stream())
            .collect(Collectors.toSet());
    return node ->
        node.label(key)
            .filter(taken::contains)
            .map(
                value ->
                    new Rejection(
                        Obstacle.ANTI_AFFINITY,
                        "anti-affinity allows no second one "
                            + (key.equals(Node.HOSTNAME) ? "on a node" : "in " + value)));
  }

  /** Anti-affinity works both ways: the pod's terms against residents, and theirs against it. */
  private List<Bar> bars(Map<String, List<Resident>> byNode) {
    List<PodSpec.Repulsion> own = pod.repulsions();
    List<Bar> found = new ArrayList<>();
    for (Node node : nodes) {
      for (Resident resident : byNode.getOrDefault(node.name(), List.of())) {
        List<PodSpec.Repulsion> theirs = resident.pod().repulsions();
        if (theirs.stream()
            .anyMatch(t -> t.byNamespaceLabels() && t.pods().matches(pod.labels()))) {
          unknown.add("anti-affinity by namespace labels");
        }
        Stream.concat(
                own.stream().filter(term -> term.repels(resident.pod())),
                theirs.stream().filter(term -> term.repels(pod)))
            .forEach(
                term ->
                    node.label(term.key())
                        .ifPresent(value -> found.add(new Bar(term.key(), value, resident))));
      }
    }
    return found;
  }

  /** Preemption clears only the node that the pod is to have. */
  private Optional<Room> barred(Node node) {
    return bars.stream()
        .filter(bar -> node.label(bar.key).filter(bar.value::equals).isPresent())
        .filter(bar -> !(givesWay(bar.resident) && bar.resident.node().equals(node.name())))
        .findFirst()
        .map(bar -> Room.none(Obstacle.ANTI_AFFINITY, "anti-affinity with " + bar.resident.name()));
  }

  private boolean givesWay(Resident resident) {
    return pod.preempts() && resident.pod().priority() < pod.priority();
  }

  private static IntStream open(List<Optional<Rejection>> refusals) {
    return IntStream.range(0, refusals.size()).filter(i -> refusals.get(i).isEmpty());
  }
}
