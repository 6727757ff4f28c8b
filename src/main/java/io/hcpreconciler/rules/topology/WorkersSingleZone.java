package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Infrastructure;
import io.hcpreconciler.objects.MachineSet;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A highly available cluster whose workers would all go down with one zone. */
final class WorkersSingleZone implements Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(
              "topology/workers-single-zone",
              "All workers of a highly available cluster are in one zone")
          .needs(Input.NODES)
          .uses(Input.INFRASTRUCTURE, Input.NODE_POOLS, Input.MACHINE_SETS)
          .atRuntime();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    List<Node> workers =
        cluster.all(Input.NODES, Node::new).stream().filter(Node::runsWorkloads).toList();
    List<Optional<String>> zones = workers.stream().map(Node::zone).distinct().toList();
    if (workers.size() < 2 || zones.size() > 1 || zones.get(0).isEmpty()) {
      return Stream.empty();
    }
    String zone = zones.get(0).get();
    Optional<Infrastructure> infrastructure = cluster.infrastructure();
    Optional<Resource> subject =
        cluster
            .hostedCluster()
            .map(HostedCluster::resource)
            .or(() -> infrastructure.map(Infrastructure::resource));
    if (subject.isEmpty()) {
      return Stream.of(
          new Verdict.Unsure(
              "only the Infrastructure could tell whether one zone is intended, and it was not seen"));
    }
    boolean highlyAvailable =
        cluster
            .hostedCluster()
            .map(HostedCluster::hasHighlyAvailableInfrastructure)
            .orElseGet(() -> !infrastructure.orElseThrow().hasSingleReplicaInfrastructure());
    // Azure labels the nodes of a region without zones with their fault domain, a bare number.
    if (!highlyAvailable
        || zone.chars().allMatch(Character::isDigit)
        || wantsAnotherZone(cluster, zone)) {
      return Stream.empty();
    }
    return Stream.of(
        Problem.warning(
                RULE,
                subject.get(),
                "All %d workers are in zone %s".formatted(workers.size(), zone))
            .evidence("Workers: " + Words.list(workers.stream().map(Node::name).toList()))
            .otherwise(
                "Add workers in a second zone",
                "Create or scale up a "
                    + (cluster.id().isHosted() ? "NodePool" : "MachineSet")
                    + " with a subnet in another zone.",
                "If one zone is intended, waive this rule for the cluster."));
  }

  /** Then workers are missing, and the rule that says why is the one to read. */
  private static boolean wantsAnotherZone(Cluster cluster, String zone) {
    List<Node> nodes = cluster.all(Input.NODES, Node::new);
    return cluster.nodePools().stream()
            .anyMatch(pool -> pool.missingNodes() > 0 && nodes.stream().noneMatch(pool::owns))
        || cluster.ifSeen(Input.MACHINE_SETS).stream()
            .map(MachineSet::new)
            .filter(set -> set.replicas() > 0)
            .map(set -> set.machineSpec().zone())
            // Azure's sets name zone 1 where its nodes say eastus-1.
            .anyMatch(
                wanted ->
                    !wanted.isEmpty() && !zone.equals(wanted) && !zone.endsWith("-" + wanted));
  }
}
