package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One constraint of one pod: its test of fit, and its reason for refusing a node. */
interface Filter {
  /**
   * How many replicas the node could take, wherever the others go.
   *
   * @param staying those of its pods that the scheduler would not preempt
   */
  default Room room(Node node, List<Resident> staying) {
    return Room.UNLIMITED;
  }

  /** What the constraint meets that the model does not know. */
  default List<String> unknown() {
    return List.of();
  }

  /** A constraint under which a replica on one node can close others. */
  interface AcrossNodes extends Filter {
    /** What it says of each node, once node {@code i} has {@code placed[i]} replicas. */
    Function<Node, Optional<Rejection>> after(int[] placed);

    /** Whether an early choice of node can leave a later replica without one. */
    boolean orderCanMatter();
  }
}
