package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.scheduling.Rejection.Obstacle;
import io.hcpreconciler.support.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * How many replicas one node could take, by the filters that do not look at other nodes.
 *
 * @param limit why it takes no more than that
 */
record Room(int replicas, Rejection limit) {
  private static final Node.Taint CORDON =
      new Node.Taint("node.kubernetes.io/unschedulable", "", "NoSchedule");

  /** Every real node states these. One written by hand may not, and then they set no limit. */
  private static final Set<String> STANDARD = Set.of("cpu", "memory", "pods", "ephemeral-storage");

  static Room none(Obstacle obstacle, String reason) {
    return new Room(0, new Rejection(obstacle, reason));
  }

  /**
   * The filters for one pod, which is read once for all nodes. They take a node, and those of its
   * pods that the scheduler would not preempt.
   */
  static BiFunction<Node, List<Resident>, Room> filters(PodSpec pod) {
    Predicate<Node> selection = pod.selection();
    Amounts requests = pod.requests();
    List<Integer> ports = pod.portsSharedWith(pod);
    Room alone =
        ports.isEmpty() ? unlimited() : new Room(1, new Rejection(Obstacle.PORTS, taken(ports)));
    return (node, staying) -> {
      Optional<Room> closed =
          selection.test(node)
              ? closed(node, pod)
              : Optional.of(none(Obstacle.NOT_SELECTED, "not selected"));
      return closed.orElseGet(
          () -> {
            Room byPorts = ports.isEmpty() ? alone : portClash(pod, staying).orElse(alone);
            Room byResources = byResources(node, requests, staying);
            return byPorts.replicas <= byResources.replicas ? byPorts : byResources;
          });
    };
  }

  private static Optional<Room> closed(Node node, PodSpec pod) {
    // The scheduler goes by the taint, but a pod that tolerates it would not run there either.
    if (node.isDown()) {
      return Optional.of(none(Obstacle.NOT_READY, "NotReady"));
    }
    if (node.isCordoned() && !pod.tolerates(CORDON)) {
      return Optional.of(none(Obstacle.CORDONED, "cordoned"));
    }
    List<String> taints = pod.untolerated(node).stream().map(Node.Taint::display).toList();
    return taints.isEmpty()
        ? Optional.empty()
        : Optional.of(none(Obstacle.TAINT, "tainted " + Words.list(taints)));
  }

  private static Optional<Room> portClash(PodSpec pod, List<Resident> staying) {
    for (Resident resident : staying) {
      List<Integer> shared = pod.portsSharedWith(resident.pod());
      if (!shared.isEmpty()) {
        return Optional.of(none(Obstacle.PORTS, taken(shared) + " by " + resident.name()));
      }
    }
    return Optional.empty();
  }

  private static Room byResources(Node node, Amounts requests, List<Resident> staying) {
    Map<String, String> stated = new HashMap<>(node.allocatable());
    stated.keySet().retainAll(requests.byName().keySet());
    Amounts allocatable = Amounts.of(stated);
    Amounts used =
        staying.stream().map(r -> r.pod().requests()).reduce(Amounts.NONE, Amounts::plus);
    Room tightest = unlimited();
    for (String name : requests.byName().keySet()) {
      long needed = requests.get(name);
      if (needed == 0 || (STANDARD.contains(name) && !allocatable.byName().containsKey(name))) {
        continue;
      }
      long free = Math.max(0, allocatable.get(name) - used.get(name));
      if (free / needed < tightest.replicas) {
        String reason =
            "short of "
                + name
                + ": "
                + Amounts.display(name, free % needed)
                + " free, "
                + Amounts.display(name, needed)
                + " needed";
        tightest = new Room((int) (free / needed), new Rejection(Obstacle.RESOURCES, reason));
      }
    }
    return tightest;
  }

  private static Room unlimited() {
    return new Room(Integer.MAX_VALUE, new Rejection(Obstacle.RESOURCES, "full"));
  }

  private static String taken(List<Integer> ports) {
    return ports.size() == 1
        ? "port " + ports.get(0) + " is taken"
        : "ports " + Words.list(ports) + " are taken";
  }
}
