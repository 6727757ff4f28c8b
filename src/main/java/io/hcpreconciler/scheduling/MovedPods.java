package io.hcpreconciler.scheduling;

import com.google.common.collect.Sets;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.objects.Volume;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * Where pods can be while nodes are drained one after another. A pod of a node that has had its
 * turn may be on any node that takes it, so each answer holds for every choice of the scheduler's.
 */
public final class MovedPods {
  /**
   * One node's drain.
   *
   * @param earlier the nodes that may have been drained before it, and are back
   * @param width how many nodes are drained at once, this one included
   * @param spares how many empty nodes like it join meanwhile
   */
  public record Turn(Node node, Set<String> earlier, int width, int spares) {
    public boolean isFirst() {
      return earlier.isEmpty() && width == 1 && spares == 0;
    }
  }

  /** The nodes that would take a pod if they were empty: as they are now, and once back. */
  private record Reach(BitSet now, BitSet back, List<String> unknown) {}

  /** All that a pod's reach depends on. */
  private record Needs(JsonNode spec, List<Optional<Ties>> volumes) {}

  /** One that a pod must keep apart from, by these topology keys. */
  private record Rival(PlacedPod pod, List<String> keys) {}

  private record Ties(List<JsonNode> terms, List<String> zones) {}

  /** What some pods request, and the sum of the largest share of a node that each takes. */
  private record Load(Amounts requests, double shares) {
    static final Load NONE = new Load(Amounts.NONE, 0);

    Load plus(Load other) {
      return new Load(requests.plus(other.requests), shares + other.shares);
    }
  }

  private final Occupancy occupancy;
  private final List<Node> nodes;
  private final List<Node> back;
  private final Map<String, Integer> index = new HashMap<>();
  private final Map<String, Long> largest = new HashMap<>();
  private final Map<Needs, Reach> reaches = new HashMap<>();
  private final Map<Reach, Reach> distinctReaches = new HashMap<>();
  private final Map<String, Map<Reach, Load>> loads = new HashMap<>();
  private final Map<String, Amounts> leavingByNode = new HashMap<>();
  private final IdentityHashMap<PlacedPod, Reach> reachByPod = new IdentityHashMap<>();
  private final IdentityHashMap<PlacedPod, Boolean> alone = new IdentityHashMap<>();
  private final IdentityHashMap<PlacedPod, List<Rival>> rivalsByPod = new IdentityHashMap<>();

  /** What may move to some nodes. Turns are judged one at a time, so only the latest is kept. */
  private final Map<BitSet, Load> movingTo = new HashMap<>();

  private Set<String> movingFrom = Set.of();

  /** {@code comesBack} gives each node as it is after its drain, if it has one. */
  public MovedPods(Occupancy occupancy, UnaryOperator<Node> comesBack) {
    this.occupancy = occupancy;
    nodes = occupancy.host().nodes();
    back = nodes.stream().map(comesBack).toList();
    for (Node node : nodes) {
      index.put(node.name(), index.size());
      Amounts.of(node.allocatable())
          .byName()
          .forEach((name, amount) -> largest.merge(name, amount, Math::max));
    }
  }

  /** Whether its node, once back, surely takes it again. */
  public boolean canReturn(PlacedPod pod) {
    int at = indexOf(pod.node());
    // A pod that waits now may be the first to get the emptied node.
    Amounts waiting =
        loadOf("").entrySet().stream()
            .filter(each -> each.getKey().back.get(at))
            .map(each -> each.getValue().requests)
            .reduce(Amounts.NONE, Amounts::plus);
    return reach(pod).back.get(at)
        && waiting.byName().entrySet().stream()
            .allMatch(each -> each.getValue() <= occupancy.free(nodes.get(at), each.getKey()));
  }

  /** Whether its own node takes it now, and will not once it is back. */
  public boolean isTiedToOldNode(PlacedPod pod) {
    int at = indexOf(pod.node());
    return reach(pod).now.get(at) && !reach(pod).back.get(at);
  }

  /** Whether one of these nodes would take it once back, if it were empty. */
  public boolean mayRunOn(PlacedPod pod, Set<String> names) {
    return reach(pod).back.stream().anyMatch(node -> names.contains(nodes.get(node).name()));
  }

  /** Whether no node can get two of these pods. */
  public boolean keepApart(List<PlacedPod> group) {
    return group.stream().allMatch(pod -> areTwins(pod, group.get(0)) && isAlone(pod));
  }

  private static boolean areTwins(PlacedPod one, PlacedPod other) {
    return one.owner().equals(other.owner()) && one.spec().equals(other.spec());
  }

  private boolean isAlone(PlacedPod pod) {
    return alone.computeIfAbsent(
        pod,
        any ->
            !HostPorts.of(PodSpec.of(pod)).ports().isEmpty()
                || AntiAffinity.apartBy(PodSpec.of(pod)).stream()
                    .anyMatch(
                        key ->
                            reach(pod).now.stream()
                                .allMatch(node -> nodes.get(node).label(key).isPresent())));
  }

  /** As many of these pods as may have come to the drained nodes from earlier ones. */
  public List<PlacedPod> arrivals(List<PlacedPod> group, Turn turn) {
    int at = indexOf(turn.node.name());
    List<PlacedPod> here =
        group.stream()
            .filter(pod -> pod.node().equals(turn.node.name()))
            .collect(Collectors.toCollection(ArrayList::new));
    int own = here.size();
    List<PlacedPod> moved =
        group.stream()
            .filter(pod -> turn.earlier.contains(pod.node()) && moves(pod))
            .filter(pod -> turn.width > 1 || (reach(pod).now.get(at) && fits(pod, 1, turn.node)))
            .sorted(Comparator.comparing(pod -> !occupancy.isServing(pod)))
            .toList();
    for (PlacedPod pod : moved) {
      Predicate<PlacedPod> isTwin = other -> areTwins(pod, other);
      long replicas = group.stream().filter(other -> other.owner().equals(pod.owner())).count();
      long arrived = here.stream().skip(own).filter(isTwin).count();
      if (here.stream().filter(isTwin).count() < turn.width * mostOnNode(pod, replicas, turn)
          && (turn.width > 1 || fits(pod, arrived + 1, turn.node))) {
        here.add(pod);
      }
    }
    return here.subList(own, here.size());
  }

  private boolean fits(PlacedPod pod, long copies, Node node) {
    return occupancy.requestedBy(pod).byName().entrySet().stream()
        .allMatch(each -> each.getValue() <= occupancy.free(node, each.getKey()) / copies);
  }

  private long mostOnNode(PlacedPod pod, long replicas, Turn turn) {
    List<JsonNode> spreads = TopologySpread.constraints(PodSpec.of(pod));
    if (isAlone(pod)) {
      return 1;
    } else if (spreads.isEmpty()) {
      return replicas;
    }
    // While some node has none of them, a hard spread allows no node more than its skew.
    BitSet always = (BitSet) reach(pod).now.clone();
    always.and(reach(pod).back);
    long counted =
        always.stream()
            .mapToObj(nodes::get)
            .filter(
                node ->
                    spreads.stream()
                        .allMatch(each -> node.label(Json.text(each, "/topologyKey")).isPresent()))
            .count();
    return spreads.stream()
        .filter(each -> Json.text(each, "/topologyKey").equals(Node.HOSTNAME))
        .filter(each -> Selector.ofTerm(each, pod.labels()).matches(pod.labels()))
        .filter(
            each ->
                replicas
                    <= counted
                        - (Json.text(each, "/nodeTaintsPolicy").equals("Honor") ? turn.width : 0))
        .mapToLong(each -> Json.integer(each, "/maxSkew").orElse(1))
        .min()
        .orElse(replicas);
  }

  /**
   * Whether the pod's replacement gets a node during this turn.
   *
   * @param evicted whether a pod is on one of the drained nodes
   */
  public Prospect prospect(PlacedPod pod, Turn turn, Predicate<PlacedPod> evicted) {
    Reach reach = reach(pod);
    PodSpec spec = PodSpec.of(pod);
    int at = indexOf(turn.node.name());
    List<String> unknown = new ArrayList<>(reach.unknown);
    if (!TopologySpread.constraints(spec).isEmpty()) {
      unknown.add("a hard spread of pods that have moved");
    }
    if (!unknown.isEmpty()) {
      return unsure(
          Prospect.Chance.UNKNOWN, "the scheduling model does not cover " + Words.list(unknown));
    } else if (turn.spares >= turn.width && isSureOfSpare(pod, at)) {
      return Prospect.PLACED; // all that the node holds fits on an empty one like it
    }
    List<Node> open =
        reach.now.stream()
            .filter(node -> node != at && reach.back.get(node))
            .mapToObj(nodes::get)
            .collect(Collectors.toCollection(ArrayList::new));
    if (open.isEmpty() && !(turn.spares > 0 && reach.back.get(at))) {
      return unsure(
          pod.node().equals(turn.node.name()) ? Prospect.Chance.NONE : Prospect.Chance.CONTESTED,
          "its selector, tolerations, requests and volumes leave it no other node");
    }
    Set<String> keys = new TreeSet<>();
    int rivals = 0;
    boolean oneWaits = false;
    for (Rival rival : rivalsOf(pod)) {
      PlacedPod other = rival.pod;
      List<String> apart = rival.keys;
      if (!(moves(other) && isEmptied(other.node(), turn))) {
        occupancy.nodeOf(other).ifPresent(its -> open.removeIf(node -> meet(node, its, apart)));
      } else if (!oneWaits
          && evicted.test(other)
          && other.owner().equals(pod.owner())
          && apart.stream().allMatch(Node.HOSTNAME::equals)) {
        oneWaits = true; // the drain only waits while a replica is left on a drained node
      } else {
        keys.addAll(apart);
        rivals++;
      }
    }
    keys.remove(Node.HOSTNAME);
    if (keys.size() > 1) {
      return unsure(
          Prospect.Chance.UNKNOWN,
          "the scheduling model does not cover pods that have moved under anti-affinity by several keys");
    }
    return outlasts(pod, turn, open, keys.stream().findFirst(), rivals)
        ? Prospect.PLACED
        : unsure(
            Prospect.Chance.CONTESTED,
            open.isEmpty()
                ? "the pods that it must keep apart from leave it no other node"
                : "other pods may have taken its room on "
                    + Words.list(open.stream().map(Node::name).toList()));
  }

  private List<Rival> rivalsOf(PlacedPod pod) {
    return rivalsByPod.computeIfAbsent(
        pod,
        any -> {
          PodSpec spec = PodSpec.of(pod);
          HostPorts ports = HostPorts.of(spec);
          List<Rival> found = new ArrayList<>();
          for (PlacedPod other : occupancy.neighbours(pod)) {
            List<String> keys = new ArrayList<>(AntiAffinity.between(spec, PodSpec.of(other)));
            if (!ports.ports().isEmpty()
                && !ports.sharedWith(HostPorts.of(PodSpec.of(other))).isEmpty()) {
              keys.add(Node.HOSTNAME);
            }
            if (!keys.isEmpty()) {
              found.add(new Rival(other, keys));
            }
          }
          return List.copyOf(found);
        });
  }

  private boolean isSureOfSpare(PlacedPod pod, int at) {
    return reach(pod).back.get(at)
        && loadOf("").keySet().stream().noneMatch(waiting -> waiting.back.get(at));
  }

  private static Prospect unsure(Prospect.Chance chance, String reason) {
    return new Prospect(chance, reason, List.of());
  }

  private static boolean meet(Node one, Node other, List<String> keys) {
    return one.name().equals(other.name())
        || keys.stream()
            .anyMatch(key -> one.label(key).isPresent() && one.label(key).equals(other.label(key)));
  }

  /**
   * Whether the pods that move are too few to fill every open node, once each rival has closed the
   * roomiest domain and each further drain the roomiest node. Either of two measures proves it:
   * each resource by itself, or the largest share of a node that each pod takes.
   */
  private boolean outlasts(
      PlacedPod pod, Turn turn, List<Node> open, Optional<String> key, int rivals) {
    int at = indexOf(turn.node.name());
    List<Node> seats = new ArrayList<>(open);
    for (int i = 0; i < turn.spares && reach(pod).back.get(at); i++) {
      seats.add(turn.node);
    }
    BitSet wanted = new BitSet();
    seats.forEach(node -> wanted.set(indexOf(node.name())));
    Load moving = moving(turn, wanted);
    Amounts own = occupancy.requestedBy(pod);
    Set<String> scarce = new TreeSet<>();
    List<String> domains = new ArrayList<>();
    List<Double> byResource = new ArrayList<>();
    List<Double> byShare = new ArrayList<>();
    for (Node node : seats) {
      Amounts leaving =
          isEmptied(node.name(), turn)
              ? leavingByNode.computeIfAbsent(
                  node.name(),
                  name -> loadOf(name).values().stream().reduce(Load.NONE, Load::plus).requests)
              : Amounts.NONE;
      double cheapest = Double.POSITIVE_INFINITY;
      double share = Double.POSITIVE_INFINITY;
      for (String name : own.byName().keySet()) {
        long spare = occupancy.left(node, name) + leaving.get(name) - own.get(name);
        long others = moving.requests.get(name) - own.get(name);
        if (own.get(name) > 0 && others > spare) {
          scarce.add(name);
          cheapest = Math.min(cheapest, spare < 0 ? 0 : (spare + 1.0) / others);
          share = Math.min(share, spare < 0 ? 0 : (spare + 1.0) / largest.getOrDefault(name, 1L));
        }
      }
      domains.add(key.flatMap(node::label).orElse("node " + domains.size()));
      byResource.add(cheapest);
      byShare.add(share);
    }
    return costToFill(byResource, domains, turn, rivals) > scarce.size() + 1e-9
        || costToFill(byShare, domains, turn, rivals) > moving.shares - share(own) + 1e-9;
  }

  private Load moving(Turn turn, BitSet wanted) {
    Set<String> from = Sets.union(turn.earlier, Set.of(turn.node.name(), ""));
    if (!movingFrom.equals(from)) {
      movingFrom = Set.copyOf(from);
      movingTo.clear();
    }
    return movingTo.computeIfAbsent(
        wanted,
        any ->
            from.stream()
                .flatMap(node -> loadOf(node).entrySet().stream())
                .filter(
                    each ->
                        each.getKey().now.intersects(wanted)
                            || each.getKey().back.intersects(wanted))
                .map(Map.Entry::getValue)
                .reduce(Load.NONE, Load::plus));
  }

  private static double costToFill(
      List<Double> costs, List<String> domains, Turn turn, int rivals) {
    Map<String, List<Double>> byDomain = new HashMap<>();
    for (int i = 0; i < costs.size(); i++) {
      byDomain.computeIfAbsent(domains.get(i), any -> new ArrayList<>()).add(costs.get(i));
    }
    // Where nodes share a domain, a further drain is taken to close all of it.
    List<Double> left =
        rivals > 0
            ? byDomain.values().stream()
                .map(each -> each.stream().reduce(0.0, Double::sum))
                .toList()
            : costs;
    return left.stream()
        .sorted()
        .limit(Math.max(0, left.size() - rivals - (turn.width - 1)))
        .reduce(0.0, Double::sum);
  }

  private static boolean isEmptied(String node, Turn turn) {
    return turn.earlier.contains(node) || turn.node.name().equals(node);
  }

  private static boolean moves(PlacedPod pod) {
    return pod.owner().isPresent() && !pod.belongsToNode();
  }

  private int indexOf(String node) {
    return index.getOrDefault(node, -1);
  }

  /** The pods that a node's drain moves, or for "" those that wait for a node. */
  private Map<Reach, Load> loadOf(String node) {
    return loads.computeIfAbsent(
        node,
        any ->
            occupancy.on(node).stream()
                .filter(pod -> node.isEmpty() ? !pod.belongsToNode() : moves(pod))
                .collect(
                    Collectors.toMap(
                        this::reach,
                        pod ->
                            new Load(occupancy.requestedBy(pod), share(occupancy.requestedBy(pod))),
                        Load::plus)));
  }

  private double share(Amounts requests) {
    return requests.byName().entrySet().stream()
        .filter(each -> largest.getOrDefault(each.getKey(), 0L) > 0)
        .mapToDouble(each -> (double) each.getValue() / largest.getOrDefault(each.getKey(), 1L))
        .max()
        .orElse(0);
  }

  private Reach reach(PlacedPod pod) {
    return reachByPod.computeIfAbsent(pod, this::sharedReach);
  }

  private Reach sharedReach(PlacedPod pod) {
    List<Optional<Volume>> volumes =
        pod.claims().stream()
            .map(claim -> occupancy.host().volumes().get(pod.namespace() + "/" + claim))
            .map(Optional::ofNullable)
            .toList();
    return reaches.computeIfAbsent(
        new Needs(
            pod.spec(),
            volumes.stream()
                .map(each -> each.map(volume -> new Ties(volume.nodeTerms(), volume.zones())))
                .toList()),
        any -> distinctReaches.computeIfAbsent(reach(pod, volumes), first -> first));
  }

  private Reach reach(PlacedPod pod, List<Optional<Volume>> volumes) {
    PodSpec spec = PodSpec.of(pod);
    Taints taints = Taints.of(spec);
    List<Filter> filters =
        List.of(
            NodeSelection.of(spec),
            new NodeInService(taints),
            taints,
            new NodeResources(occupancy.requestedBy(pod)));
    Predicate<Node> takes =
        volumes.stream()
            .flatMap(Optional::stream)
            .map(Displacement::reaching)
            .reduce(
                node ->
                    filters.stream().allMatch(each -> each.room(node, List.of()).replicas() > 0),
                Predicate::and);
    Reach reach = new Reach(new BitSet(), new BitSet(), new ArrayList<>(spec.unmodelled()));
    filters.forEach(filter -> reach.unknown.addAll(filter.unknown()));
    if (volumes.contains(Optional.<Volume>empty())) {
      reach.unknown.add("a claim whose PersistentVolume was not seen");
    }
    for (int i = 0; i < nodes.size(); i++) {
      reach.now.set(i, takes.test(nodes.get(i)));
      reach.back.set(i, takes.test(back.get(i)));
    }
    return reach;
  }
}
