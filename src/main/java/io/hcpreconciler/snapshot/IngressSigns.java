package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.objects.Pod;

/** What makes more about a cluster's routers worth reading. */
final class IngressSigns {
  private IngressSigns() {}

  static boolean isTroubled(Cluster cluster) {
    return cluster.ifSeen(Input.INGRESS_CONTROLLERS).stream()
            .anyMatch(each -> each.is("Degraded") || each.isNot("Available"))
        || cluster.ifSeen(Input.ROUTER_PODS).stream()
            .map(Pod::new)
            .anyMatch(pod -> !pod.isReady() && !pod.isFinished());
  }

  static boolean mayLackKonnectivity(Cluster cluster) {
    return cluster
        .hostedCluster()
        .filter(
            hosted ->
                hosted.resource().isNot("DataPlaneConnectionAvailable") || isTroubled(cluster))
        .isPresent();
  }

  static boolean mayHaveRejectedRoute(Cluster cluster) {
    return cluster
        .hostedCluster()
        .filter(
            hosted ->
                hosted.resource().isNot("InfrastructureReady")
                    || (hosted.platform() == Platform.KUBEVIRT && isTroubled(cluster)))
        .isPresent();
  }

  /** A router that has a node had room on it. */
  static boolean hasUnscheduledRouter(Cluster cluster) {
    return cluster.ifSeen(Input.ROUTER_PODS).stream()
        .map(Pod::new)
        .anyMatch(pod -> pod.nodeName().isEmpty() && pod.phase().equals("Pending"));
  }
}
