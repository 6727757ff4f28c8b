package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.scheduling.Occupancy;
import java.util.List;

/**
 * Where a disruption budget stands as the drain begins.
 *
 * @param healthy its pods that serve, without those on lost nodes
 * @param evictions how many of those it lets be away at once
 */
record Allowance(int desired, int healthy, int evictions) {

  static Allowance of(Tenant.Budget budget, Disruption disruption) {
    Occupancy occupancy = disruption.occupancy();
    int desired = budget.budget().desiredHealthy(occupancy.host().wanted(budget.pods()));
    List<PlacedPod> serving = budget.pods().stream().filter(occupancy::isServing).toList();
    int lost = (int) serving.stream().filter(disruption::loses).count();
    int now =
        Math.min(
            serving.size() - desired,
            budget.budget().disruptionsAllowed().orElse(Integer.MAX_VALUE));
    return new Allowance(desired, serving.size() - lost, Math.max(0, now - lost));
  }
}
