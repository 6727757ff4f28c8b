package io.hcpreconciler.rules.health;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.SharedCauses;
import io.hcpreconciler.rules.placement.RouterNoSpare;
import io.hcpreconciler.rules.placement.RouterUnschedulable;
import io.hcpreconciler.scheduling.Placement;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Nodes that are not Ready: one finding for all that say the same. */
public final class NodeNotReady implements Rule {
  public static final String ID = "health/node-not-ready";

  private static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(ID, "Nodes are NotReady")
          .needs(Input.NODES)
          .atRuntime()
          .explains(NodeNotReady::wouldPlace, RouterUnschedulable.ID, RouterNoSpare.ID);

  private static final String SHUT_DOWN = "node.cloudprovider.kubernetes.io/shutdown";

  /** What the cloud provider, the node controller or the kubelet (pkg/kubelet/runtime.go) says. */
  private enum State {
    STOPPED(
        "shut down, as the cloud provider says",
        "Start the instances again, or delete their Machines so that they are replaced."),
    SILENT(
        "NotReady: the kubelet has stopped reporting",
        "Check that the machine runs and reaches the API server, then its kubelet: journalctl -u kubelet"),
    NO_NETWORK(
        "NotReady: the network plugin is not running",
        "Look at the network operator, and at the network plugin's pods on the node. A cluster with networkType Other needs a plugin installed."),
    UNWELL(
        "NotReady",
        "Read the logs of the kubelet and the container runtime: journalctl -u kubelet -u crio");

    final String words;
    final String advice;

    State(String words, String advice) {
      this.words = words;
      this.advice = advice;
    }

    static State of(Node node) {
      if (node.taints().stream().anyMatch(taint -> taint.key().equals(SHUT_DOWN))) {
        return STOPPED;
      }
      return node.hasStoppedReporting()
          ? SILENT
          : said(node).contains("NetworkPluginNotReady") ? NO_NETWORK : UNWELL;
    }
  }

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    return cluster.all(Input.NODES, Node::new).stream()
        .filter(node -> node.isDown() && !isExcused(cluster, thresholds, node))
        .collect(Collectors.groupingBy(State::of, TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(each -> problem(cluster, thresholds, each.getKey(), each.getValue()));
  }

  /**
   * A new node has to start, and one that was drained for an update or its removal to shut down.
   */
  private static boolean isExcused(Cluster cluster, Thresholds thresholds, Node node) {
    Optional<Instant> created = node.resource().created();
    return (created.isPresent() && !cluster.hasLasted(created, thresholds.stuckAfter()))
        || (node.isCordoned()
            && node.readySince().isPresent()
            && !cluster.hasLasted(node.readySince(), thresholds.stuckAfter().multipliedBy(3)));
  }

  private static boolean wouldPlace(Cluster cluster, Problem cause, Problem symptom) {
    return routersWouldFit(
        cluster, symptom, node -> node.isDown() && State.of(node).name().equals(cause.detail()));
  }

  /** Whether the routers of a placement finding have room once these nodes are back in service. */
  static boolean routersWouldFit(Cluster cluster, Problem symptom, Predicate<Node> returning) {
    Routers routers = new Routers(cluster, new IngressController(symptom.subject()));
    List<Node> back =
        routers.nodes().stream()
            .map(node -> returning.test(node) ? node.inService() : node)
            .toList();
    Placement with = routers.placeOn(back);
    // A finding that has a patch of its own keeps it.
    return symptom.proposals().isEmpty()
        && with.fits()
        && with.usableNodes().size() > routers.place().usableNodes().size();
  }

  private static Problem problem(
      Cluster cluster, Thresholds thresholds, State state, List<Node> nodes) {
    Node first = nodes.get(0);
    Severity severity =
        Collections.min(
            nodes.stream()
                .map(node -> Grace.severity(cluster, node.readySince(), thresholds.stuckAfter()))
                .toList());
    String headline =
        (nodes.size() == 1
                ? "Node " + first.name() + " is "
                : nodes.size() + " of " + cluster.all(Input.NODES).size() + " nodes are ")
            + state.words;
    boolean mayHost = !cluster.id().isHosted() && nodes.size() == 1;
    return Problem.of(
            RULE,
            severity,
            first.resource(),
            Words.because(headline, state == State.UNWELL ? said(first) : ""))
        .detail(state.name())
        .evidence(
            first.name() + ": " + first.resource().condition("Ready").orElseThrow().describe())
        .evidence(
            nodes.size() == 1
                ? List.of()
                : List.of(
                    "The same for " + Words.list(nodes.stream().skip(1).map(Node::name).toList())))
        .breaks(Part.NODES)
        .follows(
            state == State.SILENT
                ? new Part[] {Part.MACHINES, Part.API, Part.ENDPOINTS}
                : state == State.NO_NETWORK ? new Part[] {Part.CONTROL_PLANE} : new Part[0])
        .shares(
            SharedCauses.node(
                    first.name(),
                    Optional.of(first.resource()),
                    "is NotReady",
                    "Bring the node back",
                    state.advice)
                .filter(any -> mayHost))
        .otherwise(
            nodes.size() == 1 ? "Bring the node back" : "Bring the nodes back",
            state.advice,
            "Look at it: " + Kubectl.command("describe", first.resource()));
  }

  private static String said(Node node) {
    return node.resource().condition("Ready").map(Condition::message).orElse("");
  }
}
