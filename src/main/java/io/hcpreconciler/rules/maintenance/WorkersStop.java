package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import java.util.Set;
import java.util.stream.Stream;

/** A guest that would lose some of its KubeVirt workers, short of an outage. */
final class WorkersStop implements MaintenanceRule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
          "maintenance/workers-stop",
          "A simulated change stops some of a guest's KubeVirt workers");

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  /** What was not seen, {@link PredictedOutage} tells. */
  @Override
  public Set<Kind> needs(Tenant tenant, Disruption disruption) {
    return Set.of();
  }

  @Override
  public Stream<Verdict> check(Tenant tenant, Disruption disruption) {
    return VirtualWorkers.of(tenant, disruption).stream()
        .filter(workers -> workers.outage().isEmpty())
        .map(
            workers ->
                Problem.warning(
                        RULE,
                        tenant.subject(workers.first()),
                        workers.share() + " would stop, with the pods that run there")
                    .evidence(workers.evidence())
                    .otherwise(workers.advice()));
  }
}
