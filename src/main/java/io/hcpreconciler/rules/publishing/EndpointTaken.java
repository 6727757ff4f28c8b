package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Route;
import io.hcpreconciler.objects.Service;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@link EndpointCollision} for a cluster that is to be added. Its management cluster is known, so
 * plain Services and Routes are rivals too.
 */
public final class EndpointTaken implements Rule {
  public static final RuleDeclaration RULE =
      new RuleDeclaration(EndpointCollision.RULE.info())
          .needs(Input.HOSTED_CLUSTER)
          .uses(Input.MANAGEMENT_SERVICES, Input.MANAGEMENT_ROUTES);

  private record Rival(String cluster, Claim claim) {}

  private final Map<String, List<Rival>> rivals;

  /** {@code fleet} has the clusters that exist, and then those to be added. */
  public EndpointTaken(List<Cluster> fleet) {
    rivals =
        fleet.stream()
            .flatMap(
                cluster -> Claim.of(cluster).map(claim -> new Rival(cluster.id().name(), claim)))
            .collect(Collectors.groupingBy(rival -> rival.claim.name()));
  }

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    return Claim.of(cluster).flatMap(claim -> judge(cluster, claim).stream());
  }

  private Optional<Verdict> judge(Cluster cluster, Claim claim) {
    Input holders = claim.isPort() ? Input.MANAGEMENT_SERVICES : Input.MANAGEMENT_ROUTES;
    return rivals.getOrDefault(claim.name(), List.of()).stream()
        .filter(rival -> !rival.cluster.equals(cluster.id().name()))
        .map(rival -> rival.claim.entry().service() + " of " + rival.cluster)
        .findFirst()
        .or(() -> holder(cluster, claim))
        .<Verdict>map(
            rival ->
                claim
                    .problem(RULE, Severity.ERROR, rival)
                    .evidence(claim.whyOnlyOne())
                    .otherwise(claim.summary(), claim.instructions()))
        .or(() -> cluster.reading(holders).whyUnseen().map(Verdict.Unsure::new));
  }

  /** What lies in the cluster's own control-plane namespace is meant for it. */
  private static Optional<String> holder(Cluster cluster, Claim claim) {
    return Stream.concat(
            cluster.ifSeen(Input.MANAGEMENT_SERVICES).stream()
                .filter(each -> claimsOf(new Service(each)).anyMatch(claim.name()::equals)),
            cluster.ifSeen(Input.MANAGEMENT_ROUTES).stream()
                .filter(each -> Claim.ofHostname(new Route(each).host()).equals(claim.name())))
        .filter(each -> !each.namespace().equals(claim.entry().cluster().controlPlaneNamespace()))
        .map(each -> each.ref().display())
        .findFirst();
  }

  private static Stream<String> claimsOf(Service service) {
    return Stream.concat(
        service.nodePorts().stream().map(Claim::ofPort),
        service.hostnames().stream().map(Claim::ofHostname));
  }
}
