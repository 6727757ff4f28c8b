package io.hcpreconciler.rules.placement;

import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.Rejection.Obstacle;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Puts into words why routers fall short, and what a person can do about each obstacle. */
record Shortfall(Routers routers, Placement placement) {
  String reasons() {
    if (placement.seats().isEmpty()) {
      return "the cluster has no nodes";
    }
    int remote = remoteWorkers().size();
    int selected = placement.selectedNodes().size() + remote;
    List<String> reasons = new ArrayList<>();
    if (selected == 0) {
      reasons.add("the selector matches no node");
    } else if (selected < routers.replicas() && routers.pod().keepsReplicasApart()) {
      reasons.add("the selector matches only " + Words.count(selected, "node"));
    }
    if (remote > 0) {
      reasons.add(
          Words.count(remote, "node")
              + (remote == 1 ? " has" : " have")
              + " the label "
              + Node.REMOTE_WORKER);
    }
    for (Obstacle obstacle : obstacles()) {
      int nodes = placement.barredBy(obstacle).size();
      reasons.add(Words.count(nodes, "node") + (nodes == 1 ? " is " : " are ") + state(obstacle));
    }
    return reasons.isEmpty() ? "the selected nodes can take no more" : Words.list(reasons);
  }

  List<String> instructions() {
    List<String> steps = new ArrayList<>();
    obstacles().forEach(obstacle -> steps.add(cure(obstacle)));
    if (!remoteWorkers().isEmpty()) {
      steps.add(
          "The ingress operator keeps routers off remote workers, whatever the selector. If one of %s is not remote: kubectl label node NODE %s-"
              .formatted(Words.list(remoteWorkers()), Node.REMOTE_WORKER));
    }
    Map<String, String> selector = routers.pod().nodeSelector();
    String edit = Kubectl.command("edit", routers.controller().resource());
    if (routers.controller().nodeSelector().isEmpty()
        || selector.isEmpty()
        || selector.containsKey(Node.HOSTNAME)) {
      steps.add("Add workers, or select other nodes in spec.nodePlacement: " + edit);
    } else {
      String labels =
          selector.entrySet().stream()
              .map(l -> Shell.quote(l.getKey() + "=" + l.getValue()))
              .collect(Collectors.joining(" "));
      steps.add("Label more nodes for the routers: kubectl label node NODE " + labels);
      steps.add("Or correct spec.nodePlacement.nodeSelector: " + edit);
    }
    if (placement.most() > 0) {
      steps.add("Or run fewer routers: " + RouterRule.setReplicas(routers, placement.most()));
    }
    return steps;
  }

  /** Those that the selector takes, and the operator's node affinity does not. */
  private List<String> remoteWorkers() {
    Selector selector = Selector.of(routers.pod().nodeSelector());
    return placement.barredBy(Obstacle.NOT_SELECTED).stream()
        .filter(node -> selector.matches(node) && node.label(Node.REMOTE_WORKER).isPresent())
        .map(Node::name)
        .toList();
  }

  private List<Obstacle> obstacles() {
    return Arrays.stream(Obstacle.values())
        .filter(
            obstacle ->
                obstacle != Obstacle.NOT_SELECTED && !placement.barredBy(obstacle).isEmpty())
        .toList();
  }

  private static String state(Obstacle obstacle) {
    return switch (obstacle) {
      case NOT_SELECTED -> "not selected";
      case NOT_READY -> "NotReady";
      case CORDONED -> "cordoned";
      case TAINT -> "tainted";
      case PORTS -> "using the host ports for another pod";
      case ANTI_AFFINITY -> "ruled out by anti-affinity";
      case RESOURCES -> "short of CPU, memory or pod slots";
      case SPREAD -> "ruled out by topology spread";
    };
  }

  private String cure(Obstacle obstacle) {
    List<Node> nodes = placement.barredBy(obstacle);
    String names = Words.list(nodes.stream().map(Node::name).toList());
    Resource first = nodes.get(0).resource();
    return switch (obstacle) {
      case NOT_READY -> "Repair or replace " + names + ": " + Kubectl.command("describe", first);
      case CORDONED ->
          "Once the work on "
              + names
              + " is done: "
              + "kubectl uncordon "
              + Shell.quote(first.name());
      case TAINT ->
          nodes.stream().flatMap(node -> node.taints().stream()).allMatch(Node.Taint::isPassing)
              ? "Wait for the controller that has tainted "
                  + names
                  + " to free or replace the node. A router that tolerated its taint would go down with the node."
              : "Tolerate the taints of "
                  + names
                  + " in spec.nodePlacement.tolerations, or take them off.";
      case PORTS, RESOURCES ->
          "Move other pods off " + names + ": " + Kubectl.command("describe", first);
      case NOT_SELECTED, ANTI_AFFINITY, SPREAD ->
          "Add a node outside the topology domains of " + names + ".";
    };
  }
}
