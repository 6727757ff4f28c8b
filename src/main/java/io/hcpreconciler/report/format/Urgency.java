package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.support.KebabCase;

/** The page's sections, in the order in which somebody who was paged needs them. */
enum Urgency implements KebabCase {
  DOWN("Down"),
  DEGRADED("Degraded"),
  INCOMPLETE("Not read in full"),
  ERROR("With errors"),
  WARNING("With warnings"),
  INFO("Cured, waived or noted");

  private final String title;

  Urgency(String title) {
    this.title = title;
  }

  static Urgency of(ClusterReport cluster) {
    return switch (ClusterColour.of(cluster)) {
      case DOWN -> DOWN;
      case DEGRADED -> DEGRADED;
      case INCOMPLETE -> INCOMPLETE;
      case UNKNOWN, PROGRESSING, HEALTHY -> {
        if (cluster.count(Severity.ERROR) > 0) {
          yield ERROR;
        }
        yield cluster.count(Severity.WARNING) > 0 ? WARNING : INFO;
      }
    };
  }

  /** The most urgent that findings of this severity can make a cluster. */
  static Urgency worstFor(Severity severity) {
    return switch (severity) {
      case ERROR -> DOWN;
      case WARNING -> WARNING;
      case INFO -> INFO;
    };
  }

  String title() {
    return title;
  }

  /** Whether its section stands before the news. */
  boolean leads() {
    return compareTo(INCOMPLETE) <= 0;
  }
}
