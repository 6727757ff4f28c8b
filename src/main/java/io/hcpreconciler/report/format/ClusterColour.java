package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.support.KebabCase;
import java.util.Arrays;
import java.util.List;

/** What a cluster can be filtered by on the page, besides its health. Worst first. */
enum ClusterColour implements KebabCase {
  ERROR("with errors"),
  INCOMPLETE("incomplete"),
  WARNING("with warnings");

  private final String label;

  ClusterColour(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  /** All that hold: a cluster can have errors and be incomplete too. */
  static List<ClusterColour> of(ClusterReport cluster) {
    return Arrays.stream(values()).filter(colour -> colour.holds(cluster)).toList();
  }

  /** The class that colours a cluster. Only a healthy one is green. */
  static String tone(ClusterReport cluster) {
    List<ClusterColour> all = of(cluster);
    return all.isEmpty() || cluster.health().isBroken()
        ? cluster.health().kebab()
        : all.get(0).kebab();
  }

  private boolean holds(ClusterReport cluster) {
    return switch (this) {
      case ERROR -> cluster.count(Severity.ERROR) > 0;
      case INCOMPLETE -> cluster.status() == ClusterReport.Status.INCOMPLETE;
      case WARNING -> cluster.count(Severity.WARNING) > 0;
    };
  }
}
