package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.scheduling.MovedPods;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Nodes that are drained one after another, each once the pods of the last are back. It gives the
 * worst that a node's drain can meet: the pods of each budget have gathered on it as far as they
 * can, and those that may never come back are gone.
 */
final class DrainsInTurn {
  /** Pods of which only {@code slack} may be away at once. */
  private record Group(List<PlacedPod> pods, int slack) {
    /** With no slack, pods cannot move, and are found where they are. Virtual machines can. */
    boolean mayGather() {
      return pods.size() > slack
          && (slack > 0 || pods.stream().allMatch(PlacedPod::isVirtualMachine));
    }
  }

  /**
   * The clusters once some pods are gone.
   *
   * @param mayMeet the groups of which one node can get more than may be away
   */
  private record State(
      Set<String> gone, Tenants tenants, List<Group> groups, List<Group> mayMeet) {}

  private final Tenants tenants;
  private final MovedPods moved;
  private final List<Group> groups;

  /** Of the pods that a budget or a cluster counts on, those that may never come back. */
  private final List<PlacedPod> stranded;

  private final Set<String> rolling;

  /** That of the latest turn. It is dear to make, and most turns have the same. */
  private State state;

  /**
   * @param turns of every node, as if it were the last
   * @param comesBack gives a node as it is after its turn
   */
  DrainsInTurn(Tenants tenants, Collection<MovedPods.Turn> turns, UnaryOperator<Node> comesBack) {
    this.tenants = tenants;
    Map<String, MovedPods.Turn> byNode =
        turns.stream()
            .collect(Collectors.toMap(turn -> turn.node().name(), turn -> turn, (a, b) -> a));
    moved =
        new MovedPods(
            tenants.occupancy(),
            node -> byNode.containsKey(node.name()) ? comesBack.apply(node) : node);
    state = stateOf(Set.of(), tenants);
    groups = state.groups;
    rolling = byNode.keySet();
    stranded =
        countedOn()
            .filter(
                pod ->
                    Stream.ofNullable(byNode.get(pod.node()))
                        .anyMatch(turn -> mayStayAway(pod, turn)))
            .distinct()
            .toList();
  }

  private State stateOf(Set<String> gone, Tenants then) {
    List<Group> all = groups(then);
    return new State(
        gone,
        then,
        all,
        all.stream().filter(group -> group.slack < 1 || !moved.keepApart(group.pods)).toList());
  }

  private boolean mayStayAway(PlacedPod pod, MovedPods.Turn turn) {
    return !pod.belongsToNode()
        && !pod.isVirtualMachine()
        && tenants.occupancy().isServing(pod)
        && (pod.owner().isEmpty()
            || !(moved.canReturn(pod) || moved.prospect(pod, turn, other -> false).isSure()));
  }

  private static List<Group> groups(Tenants tenants) {
    Disruption none = new Disruption(tenants, Set.of(), Set.of());
    List<Group> groups = new ArrayList<>();
    Set<List<String>> seen = new HashSet<>();
    for (Tenant tenant : tenants.all().toList()) {
      tenant
          .budgets()
          .forEach(
              each -> groups.add(new Group(each.pods(), Allowance.of(each, none).evictions())));
      for (Essential each : tenant.essentials()) {
        // Many clusters count on the same routers.
        if (seen.add(each.pods().stream().map(PlacedPod::id).toList())) {
          groups.add(
              new Group(each.pods(), each.serving(tenants.occupancy()).size() - each.needed()));
        }
      }
    }
    tenants.occupancy().host().pods().stream()
        .filter(PlacedPod::isVirtualMachine)
        .collect(Collectors.groupingBy(PlacedPod::namespace, TreeMap::new, Collectors.toList()))
        .values()
        .forEach(machines -> groups.add(new Group(machines, 0)));
    return groups;
  }

  /** The pods that a budget or a cluster counts on. Some come twice. */
  static Stream<PlacedPod> countedOn(Tenants tenants) {
    return groups(tenants).stream().flatMap(group -> group.pods.stream());
  }

  Stream<PlacedPod> countedOn() {
    return groups.stream().flatMap(group -> group.pods.stream());
  }

  boolean canReturn(PlacedPod pod) {
    return moved.canReturn(pod);
  }

  /**
   * A budget that is not met lets a pod that is down go, and would then hold its replacement.
   *
   * @return the reason for each such budget, by one of those pods
   */
  Map<PlacedPod, String> doubts() {
    Disruption none = new Disruption(tenants, Set.of(), Set.of());
    Map<PlacedPod, String> doubts = new LinkedHashMap<>();
    for (Tenant.Budget budget : tenants.all().flatMap(each -> each.budgets().stream()).toList()) {
      Allowance allowance = Allowance.of(budget, none);
      budget.pods().stream()
          .filter(pod -> allowance.healthy() < allowance.desired() && rolling.size() > 1)
          .filter(pod -> pod.owner().isPresent() && !pod.belongsToNode() && !pod.isVirtualMachine())
          .filter(pod -> !tenants.occupancy().isServing(pod))
          .filter(
              pod ->
                  pod.node().isEmpty()
                      ? moved.mayRunOn(pod, rolling)
                      : rolling.contains(pod.node()))
          .findFirst()
          .ifPresent(
              pod ->
                  doubts.put(
                      pod,
                      "the budget %s is not met, and would hold %s if it became Ready on a node that is yet to be drained"
                          .formatted(budget.budget().resource().name(), pod.id())));
    }
    return doubts;
  }

  /**
   * The rules take a pod that may never come back for one that is down now. This says why it is
   * away instead.
   */
  Problem explaining(Problem problem, Predicate<PlacedPod> concerns) {
    List<PlacedPod> away = stranded.stream().filter(concerns).toList();
    if (away.isEmpty()) {
      return problem;
    }
    PlacedPod first = away.get(0);
    Set<String> wrong =
        away.stream().map(pod -> pod.name() + " has no node").collect(Collectors.toSet());
    return problem.retold(
        problem.message(),
        Stream.concat(
                away.stream().map(this::whyStranded),
                problem.evidence().stream().filter(line -> !wrong.contains(line)))
            .toList(),
        problem.fault(),
        Remedy.manual(
            isTied(first)
                ? "Untie %s from its nodes, or move it to a pool that updates in place"
                    .formatted(first.component())
                : "Make sure that %s is replaced on another node, or relax its budget"
                    .formatted(first.name()),
            problem.manual().instructions()));
  }

  private String whyStranded(PlacedPod pod) {
    if (pod.owner().isEmpty()) {
      return pod.name() + " has no controller, so nothing replaces it";
    }
    return isTied(pod)
        ? "%s is tied to %s by its selector or its volume, and that node never returns"
            .formatted(pod.name(), pod.node())
        : "%s may get neither its place on %s again nor another".formatted(pod.name(), pod.node());
  }

  private boolean isTied(PlacedPod pod) {
    return moved.isTiedToOldNode(pod);
  }

  Disruption at(MovedPods.Turn turn) {
    // They are taken to be gone whichever node comes first, which errs towards a stall.
    Set<String> gone =
        stranded.stream()
            .filter(pod -> !pod.node().equals(turn.node().name()))
            .map(PlacedPod::id)
            .collect(Collectors.toSet());
    if (!gone.equals(state.gone)) {
      state =
          stateOf(
              gone,
              gone.isEmpty()
                  ? tenants
                  : new Tenants(
                      tenants
                          .occupancy()
                          .host()
                          .withPods(
                              pod ->
                                  gone.contains(pod.id())
                                      ? pod.on("", PlacedPod.State.PENDING)
                                      : pod)));
    }
    Tenants now = state.tenants;
    if (turn.isFirst()) {
      return new Disruption(now, Set.of(turn.node().name()), Set.of());
    }
    Map<String, PlacedPod> arrived = new LinkedHashMap<>();
    for (Group group : turn.width() > 1 ? state.groups : state.mayMeet) {
      if (group.mayGather()) {
        List<PlacedPod> arrivals = moved.arrivals(group.pods, turn);
        long own = group.pods.stream().filter(pod -> pod.node().equals(turn.node().name())).count();
        if (own + arrivals.size() > group.slack) {
          arrivals.forEach(pod -> arrived.put(pod.id(), pod));
        }
      }
    }
    return new Disruption(now, moved, turn, arrived);
  }

  /**
   * Such as "web-1 may have moved to a2 from a1", for those of these pods that are not there now.
   */
  static List<String> arrivals(Stream<PlacedPod> evicted, String node) {
    return evicted
        .filter(pod -> !pod.node().equals(node))
        .map(pod -> "%s may have moved to %s from %s".formatted(pod.name(), node, pod.node()))
        .toList();
  }
}
