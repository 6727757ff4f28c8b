package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.SharedCauses;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A management node that is Ready, and on which alone pods cannot start. */
final class NodeSick implements ControlPlaneRule {
  private static final RuleDeclaration RULE =
      ControlPlaneRule.declare(
              "recovery/node-sick", "A Ready management node cannot start control plane pods")
          .needs(Input.MANAGEMENT_NODES)
          .explains(
              ControlPlaneRule.where(
                  (cluster, cause, replica) ->
                      replica.pod().nodeName().equals(cause.detail())
                          && complaint(cluster, replica).isPresent()),
              PodStuck.ID,
              EtcdQuorumLost.ID);

  /**
   * The kubelet's reasons (pkg/kubelet/events) for faults of its runtime or network, not of a pod.
   */
  private static final Pattern OF_THE_NODE =
      Pattern.compile("^[^:]*: (FailedCreatePodSandBox|NetworkNotReady|FailedCreatePodContainer):");

  private static final String SUMMARY = "Cordon and drain the node, then repair or replace it";

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> judge(Cluster cluster, PodStates states) {
    List<Component> hit = new ArrayList<>();
    List<Replica> failing = new ArrayList<>();
    for (Component component : states.plane().components()) {
      if (failing.addAll(
          states.in(PodStates.State.STUCK, component).stream()
              .filter(replica -> complaint(cluster, replica).isPresent())
              .toList())) {
        hit.add(component);
      }
    }
    // On several nodes it is the network plugin or the namespace, and no node is to blame.
    if (failing.stream().map(replica -> replica.pod().nodeName()).distinct().count() != 1) {
      return Stream.empty();
    }
    Replica first = failing.get(0);
    return first.node().stream().map(node -> problem(cluster, node, hit, first));
  }

  private static Optional<String> complaint(Cluster cluster, Replica replica) {
    return cluster
        .latestWarning(replica.pod().resource())
        .filter(warning -> Obstacle.to(replica).equals(Optional.of(Obstacle.NOT_STARTED)))
        .filter(OF_THE_NODE.asPredicate());
  }

  private static Problem problem(Cluster cluster, Node node, List<Component> hit, Replica example) {
    String state = "is Ready, but cannot create pod sandboxes";
    String[] instructions = {
      "Keep new pods off it: kubectl cordon " + Shell.quote(node.name()),
      "Move its pods: kubectl drain "
          + Shell.quote(node.name())
          + " --ignore-daemonsets --delete-emptydir-data",
      "Its network plugin's and container runtime's logs say what is broken."
    };
    return Problem.of(
            RULE,
            Collections.min(hit.stream().map(Component::severity).toList()),
            node.resource(),
            "Node %s %s for %s"
                .formatted(
                    node.name(), state, Words.list(hit.stream().map(Component::name).toList())))
        .detail(node.name())
        .evidence(complaint(cluster, example).orElseThrow())
        .breaks(Part.CONTROL_PLANE)
        .shares(
            SharedCauses.node(
                node.name(), Optional.of(node.resource()), state, SUMMARY, instructions))
        .otherwise(SUMMARY, instructions);
  }
}
