package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Cidr;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Network;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Proposal;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A guest whose pod or service network has addresses of the network that its nodes are on. */
final class NetworkCollision implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "topology/network-collision",
              "A guest's pod or service network overlaps the network that its nodes are on")
          .needs(Input.HOSTED_CLUSTER)
          .uses(Input.MANAGEMENT_NETWORK, Input.MANAGEMENT_NODES, Input.NODE_POOLS, Input.NODES)
          .bearsOnHealth();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    return cluster.hostedCluster().filter(hosted -> !Network.areProven(hosted)).stream()
        .flatMap(
            hosted ->
                Network.of(hosted).stream()
                    .filter(own -> !own.role().equals("machine"))
                    .flatMap(
                        own ->
                            withManagement(cluster, hosted, own)
                                .or(() -> withNode(cluster, own))
                                .map(other -> problem(cluster, hosted, own, other))
                                .stream()));
  }

  private static Optional<String> withManagement(
      Cluster cluster, HostedCluster hosted, Network own) {
    List<NodePool> pools = cluster.nodePools();
    boolean onPodNetwork =
        hosted.hasLocalVms()
            && (pools.isEmpty() || pools.stream().anyMatch(NodePool::isOnPodNetwork));
    return cluster.ifSeen(Input.MANAGEMENT_NETWORK).stream()
        .flatMap(config -> Network.ofConfig(config).stream())
        .filter(theirs -> onPodNetwork && theirs.overlaps(own))
        .findFirst()
        .map(theirs -> "the management cluster's " + theirs.describe() + ", which its VMs use");
  }

  /**
   * A node's first address is its own. Later ones can be OVN's ports, which belong in the range.
   */
  private static Optional<String> withNode(Cluster cluster, Network own) {
    return cluster.ifSeen(Input.NODES).stream()
        .flatMap(
            node ->
                Network.addressesOf(node).stream()
                    .limit(1)
                    .filter(own::contains)
                    .map(
                        address ->
                            "the network of its nodes: "
                                + node.name()
                                + " has the address "
                                + address))
        .findFirst();
  }

  private static Problem problem(Cluster cluster, HostedCluster hosted, Network own, String other) {
    // Networks never change, so they are not why a cluster that once installed fails today.
    boolean installed = hosted.history().hasCompleted();
    Problem.Builder problem =
        Problem.of(
                RULE,
                installed ? Severity.WARNING : Severity.ERROR,
                hosted.resource(),
                "The guest's " + own.describe() + " overlaps " + other)
            .detail(own.role() + " " + own.text())
            .field(own.field())
            .evidence(
                "The guest keeps traffic for these addresses to itself, so its DNS and routes fail")
            .evidence(
                cluster.nodePools().stream()
                    .flatMap(pool -> pool.addressConflict().stream())
                    .limit(1)
                    .map(Condition::quote)
                    .toList());
    Optional<String> free = free(cluster, hosted, own);
    free.filter(any -> !installed).ifPresent(range -> problem.propose(move(hosted, own, range)));
    return installed
        ? problem.otherwise(NetworksOverlap.KEEP, NetworksOverlap.KEEP_HOW)
        : problem.otherwise(
            (hosted.exists() || !hosted.resource().conditions().isEmpty()
                    ? "Create the cluster again with"
                    : "Give the manifest")
                + " a free range in spec.networking."
                + own.role()
                + "Network"
                + free.map(range -> ", such as " + range).orElse(""),
            "Neither its nodes, the management cluster nor anything else that its pods must reach may use that range.",
            "The networks are immutable, and the install cannot finish with these: a cluster that exists must be created again.");
  }

  private static Proposal move(HostedCluster hosted, Network own, String range) {
    Resource object = hosted.resource();
    List<PatchOp> patch =
        own.isDefault()
            ? List.of(
                PatchOp.set(
                    object, own.listField(), Json.array().add(Json.object().put("cidr", range))))
            : List.of(
                PatchOp.test(object, own.field()),
                PatchOp.replace(own.field(), Json.object().stringNode(range)));
    return new Proposal.Patches(
        Remedy.Mode.MANIFEST,
        "Move the " + own.role() + " network to " + range,
        "Check that nothing else which its pods must reach uses "
            + range
            + ". The networks are immutable, so a cluster that exists must be created again.",
        List.of(new Step.Patch(object, patch)),
        same -> same,
        after ->
            range
                + " overlaps none of its other networks, none of the management cluster's, and no node's address");
  }

  /** A range of the same size that nothing in the snapshot uses. */
  private static Optional<String> free(Cluster cluster, HostedCluster hosted, Network own) {
    List<Network> taken = new ArrayList<>(Network.of(hosted));
    cluster
        .ifSeen(Input.MANAGEMENT_NETWORK)
        .forEach(config -> taken.addAll(Network.ofConfig(config)));
    // Both may have to move, in one manifest.
    Network.of(hosted).stream()
        .takeWhile(earlier -> !earlier.equals(own))
        .filter(earlier -> !earlier.role().equals("machine"))
        .forEach(
            earlier ->
                free(cluster, hosted, earlier)
                    .ifPresent(range -> taken.add(new Network("", range, "", false))));
    List<String> addresses =
        Stream.of(Input.NODES, Input.MANAGEMENT_NODES)
            .flatMap(input -> cluster.ifSeen(input).stream())
            .flatMap(node -> Network.addressesOf(node).stream())
            .toList();
    return own.range().stream()
        .flatMap(Cidr::neighbours)
        .map(range -> new Network(own.role(), range, "", false))
        .filter(
            each ->
                taken.stream().noneMatch(each::overlaps)
                    && addresses.stream().noneMatch(each::contains))
        .map(Network::text)
        .findFirst();
  }
}
