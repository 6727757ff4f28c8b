package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Pod;

/** When a guest's drains depend on more than has been read. */
final class DrainSigns {
  private DrainSigns() {}

  /** Only a budget can refuse an eviction. */
  static boolean hasBudgets(Cluster cluster) {
    return !cluster.ifSeen(Input.UPGRADE_BUDGETS).isEmpty();
  }

  static boolean hasClaims(Cluster cluster) {
    return cluster.ifSeen(Input.UPGRADE_PODS).stream().map(Pod::new).anyMatch(Pod::hasClaims);
  }
}
