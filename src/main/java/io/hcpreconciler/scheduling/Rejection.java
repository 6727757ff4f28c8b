package io.hcpreconciler.scheduling;

/** Why a node takes no replica, or no more of them. */
public record Rejection(Obstacle obstacle, String reason) {
  /** The filter that refused, in the order that they are tried. */
  public enum Obstacle {
    NOT_SELECTED,
    NOT_READY,
    CORDONED,
    TAINT,
    PORTS,
    RESOURCES,
    ANTI_AFFINITY,
    SPREAD
  }
}
