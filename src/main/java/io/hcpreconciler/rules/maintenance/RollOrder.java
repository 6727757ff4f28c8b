package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.scheduling.Displacement;
import io.hcpreconciler.scheduling.MovedPods;
import io.hcpreconciler.scheduling.Occupancy;
import io.hcpreconciler.snapshot.Host;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An order in which to drain management nodes, and what it meets.
 *
 * <p>A node that has something down comes first, since its turn brings that back. After those, each
 * turn only adds to the places where pods may be. So the rest is built from the end: any node that
 * can follow all the others goes last, and no choice has to be taken back.
 */
final class RollOrder {
  /** Where the pods that wait for a node are put, to ask where they could go. */
  private static final String NOWHERE = " ";

  private final List<Node> nodes;
  private final RollFindings findings;
  private final List<Node> order = new ArrayList<>();
  private Tenants tenants;
  private DrainsInTurn drains;

  private RollOrder(Tenants tenants, List<Node> nodes, RollFindings findings) {
    this.tenants = tenants;
    this.nodes = nodes;
    this.findings = findings;
    drains = drains();
    drains.doubts().forEach(findings::doubt);
  }

  static RollOrder of(Tenants tenants, List<Node> nodes, Supplier<RollFindings> fresh) {
    RollOrder mending = new RollOrder(tenants, nodes, fresh.get());
    mending.startWithWhatIsDown();
    boolean mends = !mending.order.isEmpty();
    mending.addTheRest();
    if (!mends || !mending.findings.isUnsafe()) {
      return mending;
    }
    // A node may be safe only before any pod has moved.
    RollOrder plain = new RollOrder(tenants, nodes, fresh.get());
    plain.addTheRest();
    return plain.findings.isUnsafe() ? mending : plain;
  }

  List<Node> order() {
    return order;
  }

  RollFindings findings() {
    return findings;
  }

  private DrainsInTurn drains() {
    return new DrainsInTurn(
        tenants, nodes.stream().map(node -> after(nodes, node)).toList(), Node::inService);
  }

  private static MovedPods.Turn after(Collection<Node> earlier, Node node) {
    Set<String> names = names(earlier);
    names.remove(node.name());
    return new MovedPods.Turn(node, names, 1, 0);
  }

  private static Set<String> names(Collection<Node> some) {
    return some.stream().map(Node::name).collect(Collectors.toCollection(HashSet::new));
  }

  private List<Node> rest() {
    Set<String> done = names(order);
    return nodes.stream()
        .filter(node -> !done.contains(node.name()))
        .sorted(
            Comparator.comparing((Node node) -> node.zone().orElse("")).thenComparing(Node::name))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private RollFindings.Met meet(Collection<Node> earlier, Node node) {
    return findings.meet(drains, after(earlier, node));
  }

  private void startWithWhatIsDown() {
    int before;
    do {
      before = order.size();
      Set<String> down =
          drains
              .countedOn()
              .filter(this::isMendable)
              .map(PlacedPod::node)
              .collect(Collectors.toSet());
      for (Node node : rest()) {
        if (node.isCordoned() || node.isDown() || down.contains(node.name())) {
          RollFindings.Met met = meet(order, node);
          if (!findings.addsError(met)) {
            findings.keep(met);
            order.add(node);
          }
        }
      }
      if (order.size() > before) {
        tenants = new Tenants(onceBack(names(order.subList(before, order.size()))));
        drains = drains();
      }
    } while (order.size() > before);
  }

  private boolean isMendable(PlacedPod pod) {
    return !tenants.occupancy().isServing(pod)
        && (pod.belongsToNode() || pod.owner().filter(Pod.Owner::replacesPods).isPresent());
  }

  /** These nodes are in service, and have their own pods and those that waited for them. */
  private Host onceBack(Set<String> back) {
    Host now = tenants.occupancy().host();
    List<Node> then =
        now.nodes().stream()
            .map(node -> back.contains(node.name()) ? node.inService() : node)
            .toList();
    Predicate<PlacedPod> waits = pod -> pod.node().isEmpty() && isMendable(pod);
    Displacement waiting =
        new Displacement(
            new Occupancy(
                now.with(then, now.budgets())
                    .withPods(pod -> waits.test(pod) ? pod.on(NOWHERE, pod.state()) : pod)),
            Set.of(NOWHERE));
    Set<String> mended = new HashSet<>();
    Host host =
        now.withPods(
            pod -> {
              Stream<String> places = Stream.empty();
              if (waits.test(pod)) {
                places = waiting.sureNodes(pod.on(NOWHERE, pod.state())).stream();
              } else if (back.contains(pod.node()) && isMendable(pod) && drains.canReturn(pod)) {
                places = Stream.of(pod.node());
              }
              PlacedPod ready =
                  places
                      .filter(back::contains)
                      .findFirst()
                      .map(node -> pod.on(node, PlacedPod.State.READY))
                      .orElse(null);
              return ready != null && mended.add(pod.id()) ? ready : pod;
            });
    return host.with(
        then,
        tenants
            .all()
            .flatMap(tenant -> tenant.budgets().stream())
            .map(
                each ->
                    each.budget()
                        .allowingMore(
                            (int)
                                each.pods().stream()
                                    .filter(pod -> mended.contains(pod.id()))
                                    .count()))
            .toList());
  }

  private void addTheRest() {
    List<Node> rest = rest();
    // What a node meets before any pod has moved, it may meet in every order.
    rest.forEach(node -> findings.keep(meet(List.of(), node)));
    int start = order.size();
    while (!rest.isEmpty()) {
      order.add(start, takeLast(rest, order.subList(0, start)));
    }
  }

  /** Takes one that adds nothing to the findings, or else only a doubt, or else any. */
  private Node takeLast(List<Node> rest, List<Node> first) {
    List<Node> earlier = Stream.concat(first.stream(), rest.stream()).toList();
    RollFindings.Met best = null;
    for (int tried = 0; tried < rest.size(); tried++) {
      Node node = rest.get(rest.size() - 1);
      RollFindings.Met met = meet(earlier, node);
      boolean fails = findings.addsError(met);
      if (findings.isUnsafe() || !(fails || findings.addsFirstDoubt(met))) {
        best = met;
        break;
      } else if (best == null || (!fails && findings.addsError(best))) {
        best = met;
      }
      rest.add(0, rest.remove(rest.size() - 1));
    }
    String name = Objects.requireNonNull(best).node();
    findings.keep(best);
    Node last = rest.stream().filter(node -> node.name().equals(name)).findFirst().orElseThrow();
    rest.remove(last);
    return last;
  }
}
