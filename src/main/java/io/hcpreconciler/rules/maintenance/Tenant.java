package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.DisruptionBudget;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Host;
import java.util.List;

/**
 * A cluster that has pods on the management nodes: a hosted one, or the management cluster itself,
 * which stands for every namespace that is no control plane.
 *
 * @param routerBudgets the management cluster's, over the routers that may publish this cluster
 */
record Tenant(
    Cluster cluster,
    List<Essential> essentials,
    List<Budget> budgets,
    List<Budget> routerBudgets,
    List<Host.Gap> gaps) {

  /** A disruption budget, and the pods that it covers. */
  record Budget(DisruptionBudget budget, List<PlacedPod> pods) {}

  /** Whether it loses a pod of its own, or a router that publishes it. */
  boolean isTouchedBy(Disruption disruption) {
    return !disruption.hit(this).isEmpty()
        || essentials.stream()
            .flatMap(each -> each.pods().stream())
            .anyMatch(pod -> disruption.loses(pod) || disruption.evicts(pod));
  }

  Api api() {
    return cluster.id().isHosted() ? Api.MANAGEMENT : Api.SELF;
  }

  /** The HostedCluster, or else the pod's workload. */
  Resource subject(PlacedPod pod) {
    return cluster
        .hostedCluster()
        .map(HostedCluster::resource)
        .orElseGet(() -> pod.workload(api()));
  }
}
