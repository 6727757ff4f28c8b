package io.hcpreconciler.scheduling;

import io.hcpreconciler.model.Node;
import io.hcpreconciler.model.Words;
import io.hcpreconciler.scheduling.Refusal.Obstacle;
import java.util.List;
import java.util.Set;

/**
 * How many replicas one node could take, by the filters that do not look at other nodes.
 *
 * @param limit why it takes no more than that
 */
record Room(int replicas, Refusal limit) {
  private static final Node.Taint CORDON =
      new Node.Taint("node.kubernetes.io/unschedulable", "", "NoSchedule");

  /** Every real node states these. One written by hand may not, and then they set no limit. */
  private static final Set<String> STANDARD = Set.of("cpu", "memory", "pods", "ephemeral-storage");

  static Room none(Obstacle obstacle, String reason) {
    return new Room(0, new Refusal(obstacle, reason));
  }

  /**
   * Runs the filters.
   *
   * @param staying the node's pods that the scheduler would not preempt
   */
  static Room on(Node node, PodSpec pod, Amounts requests, List<Resident> staying) {
    if (!pod.selects(node)) {
      return none(Obstacle.NOT_SELECTED, "not selected");
    }
    // The scheduler goes by the taint, but a pod that tolerates it would not run there either.
    if (node.isDown()) {
      return none(Obstacle.NOT_READY, "NotReady");
    }
    if (node.isCordoned() && !pod.tolerates(CORDON)) {
      return none(Obstacle.CORDONED, "cordoned");
    }
    List<Node.Taint> taints = pod.untolerated(node);
    if (!taints.isEmpty()) {
      return none(
          Obstacle.TAINT,
          "tainted " + Words.list(taints.stream().map(Node.Taint::display).toList()));
    }
    Room byPorts = byPorts(pod, staying);
    Room byResources = byResources(node, requests, staying);
    return byPorts.replicas <= byResources.replicas ? byPorts : byResources;
  }

  private static Room byPorts(PodSpec pod, List<Resident> staying) {
    List<Integer> own = pod.portsSharedWith(pod);
    if (own.isEmpty()) {
      return unlimited();
    }
    for (Resident resident : staying) {
      List<Integer> shared = pod.portsSharedWith(resident.pod());
      if (!shared.isEmpty()) {
        return none(Obstacle.PORTS, taken(shared) + " by " + resident.name());
      }
    }
    return new Room(1, new Refusal(Obstacle.PORTS, taken(own)));
  }

  private static Room byResources(Node node, Amounts requests, List<Resident> staying) {
    Amounts allocatable = Amounts.of(node.allocatable());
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
            "short of %s: %s free, %s needed"
                .formatted(
                    name, Amounts.display(name, free % needed), Amounts.display(name, needed));
        tightest = new Room((int) (free / needed), new Refusal(Obstacle.RESOURCES, reason));
      }
    }
    return tightest;
  }

  private static Room unlimited() {
    return new Room(Integer.MAX_VALUE, new Refusal(Obstacle.RESOURCES, "full"));
  }

  private static String taken(List<Integer> ports) {
    return ports.size() == 1
        ? "port " + ports.get(0) + " is taken"
        : "ports " + Words.list(ports) + " are taken";
  }
}
