package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.stream.Stream;

/** A change that is allowed, and costs a pool every one of its nodes. */
record NodesReplaced(ClusterChange change) implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/nodes-replaced", "A manifest rolls or removes every node of a NodePool")
          .needs(Input.HOSTED_CLUSTER, Input.NODE_POOLS);

  /** What HyperShift's NodePool controller puts in the hash of a pool's configuration. */
  private static final List<String> OF_CLUSTER =
      List.of(
          "/spec/pullSecret",
          "/spec/sshKey",
          "/spec/additionalTrustBundle",
          "/spec/imageContentSources",
          "/spec/configuration/proxy",
          "/spec/configuration/image",
          "/spec/platform/azure/containerRegistry");

  private static final List<String> OF_POOL =
      List.of(NodePool.RELEASE, "/spec/config", "/spec/tuningConfig");

  /** The machine template, which an update in place leaves to new machines. */
  private static final String TEMPLATE = "/spec/platform";

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  /** Whether the change starts an update of the pool's nodes. */
  boolean rolls(NodePool pool) {
    return rolling().anyMatch(each -> each.pools().contains(pool.name()));
  }

  private record Roll(Resource object, String field, List<String> pools, int nodes) {}

  private Stream<Roll> rolling() {
    List<NodePool> all =
        change.after().nodePools().stream().filter(pool -> kept(pool) > 0).toList();
    return Stream.concat(
            change.of(Kind.HOSTED_CLUSTER).flatMap(edit -> roll(edit, OF_CLUSTER.stream(), all)),
            change
                .of(Kind.NODE_POOL)
                .flatMap(
                    edit ->
                        roll(
                            edit,
                            Stream.concat(
                                OF_POOL.stream(),
                                Stream.of(TEMPLATE)
                                    .filter(any -> !new NodePool(edit.to()).updatesInPlace())),
                            all.stream()
                                .filter(pool -> pool.name().equals(edit.to().name()))
                                .toList())))
        .filter(each -> each.nodes() > 0);
  }

  private Stream<Roll> roll(ClusterChange.Edit edit, Stream<String> fields, List<NodePool> pools) {
    return fields
        .filter(edit::alters)
        .map(
            field ->
                new Roll(
                    edit.to(),
                    field,
                    pools.stream().map(NodePool::name).sorted().toList(),
                    pools.stream().mapToInt(this::kept).sum()));
  }

  /** How many of the nodes that it has now it is to keep. */
  private int kept(NodePool pool) {
    return Math.min(pool.size().max(), present(pool));
  }

  private int present(NodePool pool) {
    return ClusterChange.namesake(change.before().ifSeen(Input.NODE_POOLS), pool.resource())
        .map(NodePool::new)
        .map(old -> old.nodes().orElse(old.size().min()))
        .orElse(0);
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    return Stream.concat(
        rolling().map(NodesReplaced::rolled),
        change
            .of(Kind.NODE_POOL)
            .map(edit -> new NodePool(edit.to()))
            .filter(pool -> present(pool) > 0 && kept(pool) == 0)
            .map(this::emptied));
  }

  private static Problem rolled(Roll roll) {
    return Problem.warning(
            RULE,
            roll.object(),
            "Changing %s drains and updates %s, in NodePool %s"
                .formatted(
                    roll.field().substring(1).replace('/', '.'),
                    Words.count(roll.nodes(), "node"),
                    Words.list(roll.pools())))
        .detail(roll.field())
        .field(roll.field())
        .otherwise("Merge it when the tenant can take a drain of every node");
  }

  private Problem emptied(NodePool pool) {
    return Problem.warning(
            RULE,
            pool.resource(),
            "NodePool %s would go from %s to none"
                .formatted(pool.name(), Words.count(present(pool), "node")))
        .field(pool.sizeField())
        .otherwise("Make sure that its pods have other nodes to go to");
  }
}
