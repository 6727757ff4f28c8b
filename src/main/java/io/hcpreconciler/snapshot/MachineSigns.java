package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Machine;
import io.hcpreconciler.objects.Network;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Platform;

/** What makes machines, and what lies below them, worth reading. */
final class MachineSigns {
  private MachineSigns() {}

  /** A deletion waits for its Machines. */
  static boolean hasTroubledPool(Cluster cluster) {
    return cluster.deletingSince().isPresent()
        || cluster.ifSeen(Input.NODE_POOLS).stream()
            .anyMatch(pool -> pool.isBeingDeleted() || new NodePool(pool).isTroubled());
  }

  static boolean hasMachineWithoutNode(Cluster cluster) {
    return cluster.ifSeen(Input.MACHINES).stream().map(Machine::new).anyMatch(Machine::awaitsNode);
  }

  /**
   * Networks cannot be changed, so a cluster that has installed and works has none that matters.
   */
  static boolean mayOverlapManagement(Cluster cluster) {
    return cluster.isOn(Platform.KUBEVIRT)
        && (cluster.hostedCluster().filter(Network::areProven).isEmpty()
            || cluster.nodePools().stream().anyMatch(NodePool::isTroubled));
  }
}
