package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Pod;

/** What makes more about a cluster's routers worth reading. */
final class IngressSigns {
  private IngressSigns() {}

  /** A router that has a node had room on it. */
  static boolean hasUnscheduledRouter(Cluster cluster) {
    return cluster.ifSeen(Input.ROUTER_PODS).stream()
        .map(Pod::new)
        .anyMatch(pod -> pod.nodeName().isEmpty() && pod.phase().equals("Pending"));
  }
}
