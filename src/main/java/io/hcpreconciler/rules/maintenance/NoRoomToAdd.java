package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.scheduling.Capacity;
import io.hcpreconciler.scheduling.ControlPlanePods;
import io.hcpreconciler.scheduling.Occupancy;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Host;
import io.hcpreconciler.snapshot.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@link NoRoom} for clusters that are to be added. They take their room one after another. */
final class NoRoomToAdd implements Rule {
  private static final RuleDeclaration RULE =
      new RuleDeclaration(NoRoom.RULE.info())
          .needs(Input.HOSTED_CLUSTER, Input.MANAGEMENT_NODES, Input.MANAGEMENT_PODS);

  private static final String TOPOLOGY = "hypershift.openshift.io/topology";

  private final Map<ClusterId, Verdict> verdicts = new HashMap<>();
  private final Map<ClusterId, LikeCluster> sizes = new HashMap<>();
  private final Capacity capacity;
  private final List<LikeCluster.Candidate> candidates;

  NoRoomToAdd(Host host, List<Cluster> added) {
    Occupancy occupancy = new Occupancy(host);
    capacity = new Capacity(occupancy);
    candidates = LikeCluster.candidates(occupancy);
    for (Cluster cluster : added) {
      cluster
          .hostedCluster()
          .filter(any -> cluster.has(Input.MANAGEMENT_NODES) && cluster.has(Input.MANAGEMENT_PODS))
          .flatMap(hosted -> place(cluster.id(), hosted, occupancy))
          .ifPresent(verdict -> verdicts.put(cluster.id(), verdict));
    }
  }

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    return Stream.ofNullable(verdicts.get(cluster.id()));
  }

  /** How many more of each would fit, once all that can have taken their room. */
  List<Simulation.Addition> outlook(List<Cluster> added) {
    // Clusters from one template ask the same question.
    Map<List<Object>, Capacity.Headroom> counts = new HashMap<>();
    List<Simulation.Addition> outlook = new ArrayList<>();
    for (Cluster cluster : added) {
      LikeCluster like = sizes.get(cluster.id());
      Capacity.Headroom more = null;
      if (like != null && !(verdicts.get(cluster.id()) instanceof Verdict.Unsure)) {
        ControlPlanePods pods = new ControlPlanePods(cluster.hostedCluster().orElseThrow());
        more =
            counts.computeIfAbsent(
                List.of(like.name(), pods.demands()),
                any -> capacity.count(pods, like.components()));
      }
      outlook.add(
          new Simulation.Addition(
              cluster.id().name(),
              like == null ? null : like.name(),
              more == null ? null : more.count(),
              more == null ? null : more.limitedBy().orElse(null)));
    }
    return outlook;
  }

  private Optional<Verdict> place(ClusterId id, HostedCluster hosted, Occupancy occupancy) {
    if (hosted.resource().annotations().containsKey(TOPOLOGY)) {
      return unsure(
          "it asks for nodes of its own, with " + TOPOLOGY + ", and those are not simulated");
    }
    Optional<LikeCluster> found = LikeCluster.of(hosted, candidates, occupancy);
    if (found.isEmpty()) {
      return unsure("the fleet has no running control plane to size it from");
    }
    LikeCluster like = found.get();
    sizes.put(id, like);
    return capacity
        .take(new ControlPlanePods(hosted), like.components())
        .map(shortage -> problem(hosted, like, shortage))
        .or(
            () ->
                like.isLowerBound()
                    ? unsure("the fleet has no highly available control plane to size it from")
                    : unseenControlPlane(occupancy.host()).flatMap(NoRoomToAdd::unsure));
  }

  /** Files may lack one. What does not fit without it does not fit with it either. */
  private static Optional<String> unseenControlPlane(Host host) {
    Set<String> running =
        host.hosted().stream()
            .flatMap(cluster -> cluster.hostedCluster().stream())
            .filter(HostedCluster::hasBeenAvailable)
            .map(HostedCluster::controlPlaneNamespace)
            .collect(Collectors.toSet());
    return host.gaps().stream()
        .filter(gap -> gap.kind() == Kind.POD && running.contains(gap.namespace()))
        .map(Host.Gap::reason)
        .findFirst();
  }

  private static Verdict problem(
      HostedCluster hosted, LikeCluster like, Capacity.Shortage shortage) {
    return Problem.error(
            RULE,
            hosted.resource(),
            "The management nodes have no room for its control plane: no node takes a pod of "
                + shortage.component())
        .evidence("Sized from " + like.name() + ": " + Capacity.describe(like.components()))
        .nodes(shortage.nodes())
        .otherwise(
            "Add management nodes, or free room on them",
            "See what is requested on each: kubectl describe nodes");
  }

  private static Optional<Verdict> unsure(String reason) {
    return Optional.of(new Verdict.Unsure(reason));
  }
}
