package io.hcpreconciler.config;

import java.time.Duration;

/**
 * The limits that rules judge by.
 *
 * @param stuckAfter how long something may be unready before it is stuck
 * @param installGrace how long an install or an upgrade quiets the runtime rules
 * @param flappingRestarts how many restarts make a pod stuck although it is Ready now and then
 */
public record Thresholds(Duration stuckAfter, Duration installGrace, int flappingRestarts) {
  public static final Thresholds DEFAULT =
      new Thresholds(Duration.ofMinutes(10), Duration.ofHours(1), 5);
}
