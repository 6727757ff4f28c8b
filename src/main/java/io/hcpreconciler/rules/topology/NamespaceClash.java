package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.FleetRule;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * HostedClusters of one management cluster that map to the same control-plane namespace. As a plain
 * rule, it judges a cluster that is to be added to {@code destination}.
 */
public record NamespaceClash(List<Cluster> destination) implements FleetRule<Cluster>, Rule {
  private static final RuleDeclaration RULE =
      RuleDeclaration.hosted("topology/namespace-clash", "Clusters share a control-plane namespace")
          .needs(Input.HOSTED_CLUSTER)
          .inDeletion();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public boolean disownsControlPlane() {
    return true;
  }

  @Override
  public Stream<Cluster> claims(Cluster cluster) {
    return cluster.hostedCluster().stream().map(any -> cluster);
  }

  @Override
  public String name(Cluster cluster) {
    return cluster.site() + " " + cluster.id().controlPlaneNamespace();
  }

  @Override
  public Function<Cluster, Optional<Problem>> among(List<Cluster> all) {
    Set<String> names = new HashSet<>();
    List<Cluster> oneOfEachName = all.stream().filter(each -> names.add(each.id().name())).toList();
    // Manifests may be bound for one management cluster or for two.
    return cluster ->
        clash(oneOfEachName, cluster, cluster.site().isEmpty() ? Severity.WARNING : Severity.ERROR);
  }

  @Override
  public Stream<Verdict> check(Cluster added, Thresholds thresholds) {
    return clash(destination, added, Severity.ERROR).stream().map(Verdict.class::cast);
  }

  private static Optional<Problem> clash(List<Cluster> fleet, Cluster cluster, Severity severity) {
    List<String> rivals = cluster.rivalsAmong(fleet);
    Resource hosted = cluster.hostedCluster().orElseThrow().resource();
    return rivals.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Problem.of(RULE, severity, hosted, cluster.id().sharedWith(rivals))
                .field("/metadata/name")
                .otherwise("Rename one cluster", "Deleting either deletes the namespace."));
  }
}
