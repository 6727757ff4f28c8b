package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Host;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What the maintenance rules say of one cluster, before the team's policy is applied.
 *
 * @param incomplete whether a read failed
 */
record Assessment(List<Problem> problems, List<Unchecked> unchecked, boolean incomplete) {
  static Assessment of(Tenant tenant, Disruption disruption, List<MaintenanceRule> rules) {
    List<Problem> problems = new ArrayList<>();
    Set<Unchecked> unchecked = new LinkedHashSet<>();
    boolean incomplete = false;
    for (MaintenanceRule rule : rules) {
      String id = rule.declaration().id();
      Set<Kind> needs = rule.needs(tenant, disruption);
      List<Host.Gap> gaps =
          tenant.gaps().stream().filter(gap -> needs.contains(gap.kind()) || gap.failed()).toList();
      gaps.forEach(gap -> unchecked.add(new Unchecked(id, gap.reason())));
      incomplete |= gaps.stream().anyMatch(Host.Gap::failed);
      // A list that broke off would make the pods that it lacks look down.
      if (gaps.stream().noneMatch(gap -> gap.kind() == Kind.POD && gap.failed())) {
        for (Verdict verdict : rule.check(tenant, disruption).toList()) {
          if (verdict instanceof Problem problem) {
            problems.add(problem);
          } else if (verdict instanceof Verdict.Unsure unsure) {
            unchecked.add(new Unchecked(id, unsure.reason()));
          }
        }
      }
    }
    return new Assessment(problems, List.copyOf(unchecked), incomplete);
  }
}
