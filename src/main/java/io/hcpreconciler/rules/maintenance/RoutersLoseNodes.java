package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.NodeFit;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A change to a pool that leaves routers without the nodes that hold them now. */
record RoutersLoseNodes(ClusterChange change) implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/routers-lose-nodes",
              "After a change to a NodePool, the guest's routers would not fit")
          .needs(Input.HOSTED_CLUSTER, Input.NODE_POOLS)
          .uses(Routers.INPUTS);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  /** {@code cluster} has the nodes that the change leaves. */
  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    List<ClusterChange.Edit> edits =
        change.of(Kind.NODE_POOL).filter(edit -> field(edit).isPresent()).toList();
    if (edits.isEmpty()) {
      return Stream.empty();
    }
    Optional<String> doubt =
        Stream.of(Input.NODES, Input.INGRESS_CONTROLLERS)
            .flatMap(input -> cluster.reading(input).whyUnseen().stream())
            .findFirst()
            .or(() -> unowned(edits));
    if (doubt.isEmpty()) {
      return Routers.in(change.after()).stream()
          .flatMap(routers -> judge(routers, routers.on(cluster), edits).stream());
    }
    return Stream.of(
        cluster.nodePools().stream().allMatch(pool -> pool.hasMachines() && pool.size().max() == 0)
            ? problem(edits.get(0), "no worker would be left for the routers", List.of())
            : new Verdict.Unsure(doubt.get()));
  }

  private Optional<String> unowned(List<ClusterChange.Edit> edits) {
    List<Node> nodes = change.before().all(Input.NODES, Node::new);
    return edits.stream()
        .map(edit -> new NodePool(edit.from().orElseThrow()))
        .filter(pool -> pool.nodes().orElse(0) > 0 && nodes.stream().noneMatch(pool::owns))
        .map(pool -> "no node has the label of NodePool " + pool.name())
        .findFirst();
  }

  /** What can take a node from a router. */
  private static Optional<String> field(ClusterChange.Edit edit) {
    NodePool pool = new NodePool(edit.to());
    return edit.from()
        .filter(old -> pool.size().max() < new NodePool(old).size().max())
        .map(any -> pool.sizeField())
        .or(() -> Stream.of("/spec/nodeLabels", "/spec/taints").filter(edit::alters).findFirst());
  }

  private static Optional<Verdict> judge(
      Routers now, Routers then, List<ClusterChange.Edit> edits) {
    if (then.provablyFit()) {
      return Optional.empty();
    }
    List<Node> usable = now.place().usableNodes();
    Optional<ClusterChange.Edit> culprit =
        edits.stream()
            .filter(edit -> usable.stream().anyMatch(new NodePool(edit.to())::owns))
            .findFirst();
    if (culprit.isPresent() && then.place().most() < now.place().fewest()) {
      return Optional.of(
          problem(culprit.get(), "only " + then.outlook(), then.place().picture("router")));
    }
    return culprit.flatMap(any -> then.doubt().or(then.place()::doubt)).map(Verdict.Unsure::new);
  }

  private static Problem problem(ClusterChange.Edit edit, String outcome, List<NodeFit> nodes) {
    return Problem.error(
            RULE,
            edit.to(),
            "After this change to NodePool %s, %s".formatted(edit.to().name(), outcome))
        .detail(outcome)
        .field(field(edit).orElseThrow())
        .nodes(nodes)
        .otherwise(
            "Give the routers other nodes first",
            "Add or enlarge a NodePool that their nodePlacement selects, and change this one once its nodes are Ready.");
  }
}
