package io.hcpreconciler.rules.topology;

import io.hcpreconciler.rules.Rule;
import java.util.List;

/** The topology family. */
public final class TopologyRules {
  private TopologyRules() {}

  public static List<Rule> all() {
    return List.of();
  }
}
