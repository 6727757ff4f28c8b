package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import java.util.Set;
import java.util.stream.Stream;

/** A pure function from a change to what it would do to one cluster. */
interface MaintenanceRule {
  RuleDeclaration declaration();

  /** The kinds without which it cannot vouch for the cluster. */
  Set<Kind> needs(Tenant tenant, Disruption disruption);

  Stream<Verdict> check(Tenant tenant, Disruption disruption);
}
