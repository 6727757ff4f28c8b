package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.support.KebabCase;

/** How the page shows a cluster's state, worst first. Each has a colour, a shape and a word. */
enum ClusterColour implements KebabCase {
  DOWN,
  DEGRADED,
  /** A read failed, so it may be in any state. */
  INCOMPLETE,
  UNKNOWN,
  PROGRESSING,
  HEALTHY;

  static ClusterColour of(ClusterReport cluster) {
    if (cluster.status() == ClusterReport.Status.INCOMPLETE && !cluster.health().isBroken()) {
      return INCOMPLETE;
    }
    return switch (cluster.health()) {
      case DOWN -> DOWN;
      case DEGRADED -> DEGRADED;
      case UNKNOWN -> UNKNOWN;
      case PROGRESSING -> PROGRESSING;
      case HEALTHY -> HEALTHY;
    };
  }

  String word() {
    return this == INCOMPLETE ? "not read" : kebab();
  }
}
