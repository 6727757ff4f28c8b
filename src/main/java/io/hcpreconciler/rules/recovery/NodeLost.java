package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.SharedCauses;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A management node that is NotReady or gone, with control plane pods still bound to it. */
final class NodeLost implements ControlPlaneRule {
  private static final RuleDeclaration RULE =
      ControlPlaneRule.declare(
              "recovery/node-lost", "Control plane pods are stranded on a lost node")
          .needs(Input.MANAGEMENT_NODES)
          .explains(NodeLost::strands, PodStuck.ID, EtcdQuorumLost.ID);

  private record Stranded(Component component, Replica replica) {}

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> judge(Cluster cluster, PodStates states) {
    Map<String, List<Stranded>> byNode = new TreeMap<>();
    for (Component component : states.plane().components()) {
      for (Replica replica : states.in(PodStates.State.STUCK, component)) {
        if (replica.isOnLostNode()) {
          byNode
              .computeIfAbsent(replica.pod().nodeName(), node -> new ArrayList<>())
              .add(new Stranded(component, replica));
        }
      }
    }
    return byNode.entrySet().stream().map(e -> problem(cluster, e.getKey(), e.getValue()));
  }

  /** Only where lost nodes are all that ails a workload: its other pods keep their own remedy. */
  private static boolean strands(Cluster cluster, Problem cause, Problem symptom) {

    ControlPlane plane = ControlPlane.of(cluster);
    List<Replica> out = plane.about(symptom).map(Component::notServing).orElse(List.of());
    return out.stream().anyMatch(replica -> replica.pod().nodeName().equals(cause.detail()))
        && out.stream().allMatch(replica -> followsFromLostNode(plane, replica));
  }

  /** A replacement often finds no node that is left, or waits for what the lost one ran. */
  private static boolean followsFromLostNode(ControlPlane plane, Replica replica) {
    return Obstacle.to(replica)
        .filter(Obstacle::isFault)
        .map(fault -> fault == Obstacle.LOST_NODE || fault == Obstacle.UNSCHEDULED)
        .orElseGet(() -> plane.blockerOf(replica).isPresent());
  }

  private static Problem problem(Cluster cluster, String name, List<Stranded> stranded) {
    Replica first = stranded.get(0).replica();
    Optional<Node> node = first.node();
    Resource subject =
        node.map(Node::resource)
            .or(() -> cluster.hostedCluster().map(HostedCluster::resource))
            .orElse(first.pod().resource());
    List<String> instructions = new ArrayList<>();
    if (node.isPresent()) {
      instructions.add("Look at it: " + Kubectl.command("describe", subject));
      instructions.add(Obstacle.LOST_NODE.advice);
    } else {
      instructions.add(
          "Make sure that the machine is powered off, then remove each of its pods: "
              + Kubectl.command("delete --force", first.pod().resource()));
    }
    if (stranded.stream().anyMatch(each -> each.replica().pod().isEtcd())) {
      instructions.add(
          "It held an etcd member. Keep that member's volume, and if quorum is lost and the node"
              + " cannot come back, restore etcd from a snapshot.");
    }
    return Problem.of(
            RULE,
            Collections.min(stranded.stream().map(each -> each.component().severity()).toList()),
            subject,
            "Node %s is %s, and strands %d control plane %s"
                .formatted(
                    name,
                    node.isPresent() ? "NotReady" : "gone",
                    stranded.size(),
                    stranded.size() == 1 ? "pod" : "pods"))
        .detail(name)
        .breaks(Part.CONTROL_PLANE)
        .shares(
            SharedCauses.node(
                name,
                node.map(Node::resource),
                "is " + (node.isPresent() ? "NotReady" : "gone"),
                Obstacle.LOST_NODE.summary,
                Obstacle.LOST_NODE.advice,
                "Keep the volumes of the etcd members that it held."))
        .evidence(node.flatMap(Node::readySince).map(t -> "NotReady since " + t).stream().toList())
        .evidence(
            "Its pods: "
                + Words.list(stranded.stream().map(s -> s.replica().pod().name()).toList()))
        .otherwise(
            node.isPresent()
                ? Obstacle.LOST_NODE.summary
                : "Remove the pods that the node left behind",
            instructions);
  }
}
