package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.objects.Volume;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where the pods of some nodes can go once those nodes are closed.
 *
 * <p>The scheduler takes them in no fixed order, so no one order is played through. A pod is sure
 * of a node only if the other displaced pods cannot use up all that would take it:
 *
 * <ol>
 *   <li>The filters, its volumes and the free resources give the nodes that would take it alone.
 *   <li>Each rival, by anti-affinity or host ports, closes the roomiest zone or node that is left.
 *   <li>The rest must have more room than the other displaced pods could fill.
 * </ol>
 */
public final class Displacement {
  /**
   * What one pod would meet if no other were displaced.
   *
   * @param refusals how many nodes give each reason
   */
  private record Choice(
      List<Node> open, List<String> full, Map<String, Integer> refusals, List<String> unknown) {}

  private final Occupancy occupancy;
  private final Set<String> closed;
  private final List<PlacedPod> displaced;
  private final Amounts allRequests;
  private final Map<String, Choice> choices = new HashMap<>();
  private final Map<String, Prospect> prospects = new HashMap<>();
  private final Map<Set<String>, Amounts> requestsByOpenNodes = new HashMap<>();

  /** Pods come one namespace after another, and those of one have much the same neighbours. */
  private final IdentityHashMap<PlacedPod, Resident> nearby = new IdentityHashMap<>();

  private String nearbyNamespace = "";

  private final Set<String> arrived;
  private final Optional<Function<PlacedPod, Prospect>> afterOthers;

  public Displacement(Occupancy occupancy, Set<String> closed) {
    this(occupancy, closed, Set.of(), Optional.empty());
  }

  /** One turn among several, in which the pods with these ids have come to the node too. */
  public Displacement(
      Occupancy occupancy, MovedPods moved, MovedPods.Turn turn, Set<String> arrived) {
    this(
        occupancy,
        Set.of(turn.node().name()),
        arrived,
        Optional.of(
            pod ->
                moved.prospect(
                    pod,
                    turn,
                    other ->
                        other.node().equals(turn.node().name()) || arrived.contains(other.id()))));
  }

  private Displacement(
      Occupancy occupancy,
      Set<String> closed,
      Set<String> arrived,
      Optional<Function<PlacedPod, Prospect>> afterOthers) {
    this.arrived = arrived;
    this.afterOthers = afterOthers;
    this.occupancy = occupancy;
    this.closed = closed;
    displaced =
        closed.stream()
            .sorted()
            .flatMap(node -> occupancy.on(node).stream())
            .filter(this::moves)
            .toList();
    allRequests =
        displaced.stream().map(occupancy::requestedBy).reduce(Amounts.NONE, Amounts::plus);
  }

  /** Whether it is on a closed node, and something would create another. */
  public boolean moves(PlacedPod pod) {
    return (closed.contains(pod.node()) || (!arrived.isEmpty() && arrived.contains(pod.id())))
        && pod.owner().isPresent()
        && !pod.belongsToNode();
  }

  /** Whether the replacement of either could stand for that of the other. */
  public static boolean areAlike(PlacedPod one, PlacedPod other) {
    return one.namespace().equals(other.namespace())
        && one.owner().equals(other.owner())
        && one.claims().equals(other.claims())
        && !one.isOwnedBy("StatefulSet")
        && one.spec().equals(other.spec());
  }

  public Prospect of(PlacedPod pod) {
    return prospects.computeIfAbsent(
        pod.id(), any -> afterOthers.orElse(this::prospect).apply(pod));
  }

  /** The nodes of which its replacement is sure to get one; none if it is not sure. */
  public List<String> sureNodes(PlacedPod pod) {
    return of(pod).isSure() ? choice(pod).open.stream().map(Node::name).toList() : List.of();
  }

  private Prospect prospect(PlacedPod pod) {
    Choice choice = choice(pod);
    if (choice.open.isEmpty()) {
      return new Prospect(Prospect.Chance.NONE, describe(choice.refusals), choice.full);
    } else if (!choice.unknown.isEmpty()) {
      return new Prospect(
          Prospect.Chance.UNKNOWN,
          "the scheduling model does not cover " + Words.list(choice.unknown),
          choice.full);
    }
    PodSpec spec = PodSpec.of(pod);
    List<PlacedPod> others = occupancy.neighbours(pod).stream().filter(this::moves).toList();
    Set<String> keys = new TreeSet<>();
    List<PlacedPod> rivals = new ArrayList<>();
    for (PlacedPod other : others) {
      List<String> apart = AntiAffinity.between(spec, PodSpec.of(other));
      if (!apart.isEmpty()
          || !HostPorts.of(spec).sharedWith(HostPorts.of(PodSpec.of(other))).isEmpty()) {
        keys.addAll(apart);
        rivals.add(other);
      }
    }
    keys.remove(Node.HOSTNAME);
    if (keys.size() > 1
        || (!TopologySpread.constraints(spec).isEmpty()
            && others.stream().anyMatch(other -> isSpreadWith(spec, other)))) {
      return new Prospect(
          Prospect.Chance.UNKNOWN,
          "the scheduling model does not cover several pods that move under a hard spread, or under anti-affinity by several keys",
          choice.full);
    }
    Function<Node, String> domain =
        node -> keys.stream().findFirst().flatMap(node::label).orElse("node " + node.name());
    Map<String, List<Node>> domains = choice.open.stream().collect(Collectors.groupingBy(domain));
    List<PlacedPod> ahead = ahead(pod, rivals, node -> domains.containsKey(domain.apply(node)));
    String where = Words.list(choice.open.stream().map(Node::name).toList());
    if (ahead.size() >= domains.size()) {
      return new Prospect(
          Prospect.Chance.CONTESTED,
          "only %s would take it, and not beside %s"
              .formatted(where, Words.list(ahead.stream().map(PlacedPod::name).toList())),
          choice.full);
    }
    // The first test is the cheap one, and nearly always enough.
    return outlasts(pod, domains.values(), ahead.size(), allRequests)
            || outlasts(pod, domains.values(), ahead.size(), requestsFor(choice.open))
        ? Prospect.PLACED
        : new Prospect(
            Prospect.Chance.CONTESTED,
            "other displaced pods may use up the room on " + where,
            Stream.concat(choice.full.stream(), choice.open.stream().map(Node::name)).toList());
  }

  private static boolean isSpreadWith(PodSpec pod, PlacedPod other) {
    return other.namespace().equals(pod.namespace())
        && TopologySpread.constraints(pod).stream()
            .anyMatch(each -> Selector.ofTerm(each, pod.labels()).matches(other.labels()));
  }

  /**
   * The rivals that could be in the pod's way. Among pods that are alike it does not matter which
   * is left over, so the first by name go first, unless one is in the way where it runs now.
   */
  private List<PlacedPod> ahead(PlacedPod pod, List<PlacedPod> rivals, Predicate<Node> wanted) {
    Predicate<PlacedPod> inTheWay = each -> occupancy.nodeOf(each).filter(wanted).isPresent();
    boolean takeTurns = !inTheWay.test(pod) && rivals.stream().noneMatch(inTheWay);
    return rivals.stream()
        .filter(
            rival -> !(takeTurns && areAlike(pod, rival) && rival.name().compareTo(pod.name()) > 0))
        .filter(rival -> inTheWay.test(rival) || choice(rival).open.stream().anyMatch(wanted))
        .toList();
  }

  /**
   * Filling a node costs the others a share of what they request of some resource. They have one
   * whole of each resource to spend.
   */
  private boolean outlasts(
      PlacedPod pod, Collection<List<Node>> domains, int rivals, Amounts withOthers) {
    Amounts own = occupancy.requestedBy(pod);
    // It also takes at least one pod to fill a node.
    if (domains.stream().mapToInt(List::size).sorted().limit(domains.size() - rivals).sum()
        >= withOthers.get("pods")) {
      return true;
    }
    Set<String> scarce = new HashSet<>();
    List<Double> costs = new ArrayList<>();
    for (List<Node> domain : domains) {
      double cost = 0;
      for (Node node : domain) {
        double cheapest = Double.POSITIVE_INFINITY;
        for (String name : own.byName().keySet()) {
          long spare = occupancy.free(node, name) - own.get(name);
          long others = withOthers.get(name) - own.get(name);
          if (own.get(name) > 0 && others > spare) {
            scarce.add(name);
            cheapest = Math.min(cheapest, (spare + 1.0) / others);
          }
        }
        cost += cheapest;
      }
      costs.add(cost);
    }
    return costs.stream().sorted().limit(costs.size() - rivals).reduce(0.0, Double::sum)
        > scarce.size() + 1e-9;
  }

  /** What the displaced pods that could go to one of these nodes request in all. */
  private Amounts requestsFor(List<Node> nodes) {
    if (requestsByOpenNodes.isEmpty()) {
      displaced.forEach(
          pod ->
              requestsByOpenNodes.merge(
                  names(choice(pod).open), occupancy.requestedBy(pod), Amounts::plus));
    }
    Set<String> wanted = names(nodes);
    return requestsByOpenNodes.entrySet().stream()
        .filter(each -> !Collections.disjoint(each.getKey(), wanted))
        .map(Map.Entry::getValue)
        .reduce(Amounts.NONE, Amounts::plus);
  }

  private static Set<String> names(List<Node> nodes) {
    return nodes.stream().map(Node::name).collect(Collectors.toUnmodifiableSet());
  }

  private Choice choice(PlacedPod pod) {
    return choices.computeIfAbsent(pod.id(), any -> choose(pod));
  }

  private Choice choose(PlacedPod pod) {
    if (!pod.namespace().equals(nearbyNamespace)) {
      nearby.clear();
      nearbyNamespace = pod.namespace();
    }
    List<Resident> residents =
        occupancy.neighbours(pod).stream()
            .filter(other -> !closed.contains(other.node()) || other.belongsToNode())
            .map(
                other ->
                    nearby.computeIfAbsent(
                        other, any -> new Resident(other.name(), other.node(), PodSpec.of(other))))
            .toList();
    Placement placement =
        Scheduler.place(
            PodSpec.of(pod).withoutPreemption(), 0, occupancy.host().nodes(), residents);
    Choice choice =
        new Choice(
            new ArrayList<>(),
            new ArrayList<>(),
            new TreeMap<>(),
            new ArrayList<>(placement.unknown()));
    Predicate<Node> reachesVolumes = node -> true;
    for (String claim : pod.claims()) {
      Volume volume = occupancy.host().volumes().get(pod.namespace() + "/" + claim);
      if (volume == null) {
        choice.unknown.add("a claim whose PersistentVolume was not seen");
      } else {
        reachesVolumes = reachesVolumes.and(reaching(volume));
      }
    }
    for (Placement.Seat seat : placement.seats()) {
      Node node = seat.node();
      if (closed.contains(node.name())) {
        continue;
      }
      Optional<Rejection> refusal = seat.refusal().or(() -> shortage(pod, node));
      if (!reachesVolumes.test(node)) {
        choice.refusals.merge("out of reach of its volume", 1, Integer::sum);
      } else if (refusal.isEmpty()) {
        choice.open.add(node);
      } else {
        choice.refusals.merge(refusal.get().reason(), 1, Integer::sum);
        if (refusal.get().obstacle() == Rejection.Obstacle.RESOURCES) {
          choice.full.add(node.name());
        }
      }
    }
    if (!choice.open.isEmpty()) {
      choice.refusals
          .clear(); // a zone has thousands of pods, and only those without a node say why
    }
    return choice;
  }

  private Optional<Rejection> shortage(PlacedPod pod, Node node) {
    return occupancy.requestedBy(pod).byName().entrySet().stream()
        .filter(each -> each.getValue() > occupancy.free(node, each.getKey()))
        .findFirst()
        .map(
            each ->
                new Rejection(
                    Rejection.Obstacle.RESOURCES,
                    "short of %s: %s needed"
                        .formatted(
                            each.getKey(), NodeResources.display(each.getKey(), each.getValue()))));
  }

  static Predicate<Node> reaching(Volume volume) {
    List<String> zones = volume.zones();
    return volume.nodeTerms().stream()
        .map(NodeSelection::term)
        .reduce(Predicate::or)
        .orElse(node -> true)
        .and(node -> zones.isEmpty() || node.zone().map(zones::contains).orElse(true));
  }

  private static String describe(Map<String, Integer> refusals) {
    return refusals.isEmpty()
        ? "no other node is left"
        : Words.list(
            refusals.entrySet().stream()
                .map(each -> each.getKey() + " (" + Words.count(each.getValue(), "node") + ")")
                .toList());
  }
}
