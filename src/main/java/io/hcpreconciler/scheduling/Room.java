package io.hcpreconciler.scheduling;

import io.hcpreconciler.scheduling.Rejection.Obstacle;

/**
 * How many replicas one node could take.
 *
 * @param limit why it takes no more than that
 */
record Room(int replicas, Rejection limit) {
  static final Room UNLIMITED =
      new Room(Integer.MAX_VALUE, new Rejection(Obstacle.RESOURCES, "full"));

  static Room none(Obstacle obstacle, String reason) {
    return new Room(0, new Rejection(obstacle, reason));
  }
}
