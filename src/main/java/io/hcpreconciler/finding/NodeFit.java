package io.hcpreconciler.finding;

import io.hcpreconciler.support.KebabCase;
import org.jspecify.annotations.Nullable;

/** Whether one node can take a replica, and why or why not. */
public record NodeFit(String node, @Nullable String zone, State state, String reason) {
  /** What the node is to the replicas. */
  public enum State implements KebabCase {
    /** Takes a replica, and no more than it has. */
    TAKEN,
    /** Could take one. */
    FREE,
    REFUSED
  }
}
