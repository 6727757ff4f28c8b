package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import java.util.List;

/** The node must be Ready, and not cordoned unless the pod tolerates that. */
record NodeInService(Taints taints) implements Filter {
  private static final Node.Taint CORDON =
      new Node.Taint("node.kubernetes.io/unschedulable", "", "NoSchedule");

  @Override
  public Room room(Node node, List<Resident> staying) {
    // The scheduler goes by the taint, but a pod that tolerates it would not run there either.
    if (node.isDown()) {
      return Room.none(Rejection.Obstacle.NOT_READY, "NotReady");
    }
    return node.isCordoned() && !taints.tolerates(CORDON)
        ? Room.none(Rejection.Obstacle.CORDONED, "cordoned")
        : Room.UNLIMITED;
  }
}
