package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.support.KebabCase;
import java.util.Arrays;
import java.util.List;

/** A cluster's colour on the page, worst first. */
enum ClusterColour implements KebabCase {
  ERROR("With errors"),
  INCOMPLETE("Incomplete"),
  WARNING("With warnings"),
  CLEAN("No problem found"),
  SKIPPED("Being deleted");

  private final String label;

  ClusterColour(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  /** All that hold, worst first: a cluster can have errors and be incomplete too. */
  static List<ClusterColour> of(ClusterReport cluster) {
    List<ClusterColour> all =
        Arrays.stream(values()).filter(health -> health.holds(cluster)).toList();
    return all.isEmpty() ? List.of(CLEAN) : all;
  }

  private boolean holds(ClusterReport cluster) {
    return switch (this) {
      case ERROR -> cluster.count(Severity.ERROR) > 0;
      case INCOMPLETE -> cluster.status() == ClusterReport.Status.INCOMPLETE;
      case WARNING -> cluster.count(Severity.WARNING) > 0;
      case CLEAN -> false;
      case SKIPPED -> cluster.status() == ClusterReport.Status.SKIPPED;
    };
  }
}
