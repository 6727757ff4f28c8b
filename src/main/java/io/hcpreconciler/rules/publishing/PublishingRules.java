package io.hcpreconciler.rules.publishing;

import io.hcpreconciler.rules.FleetRule;
import io.hcpreconciler.rules.Rule;
import java.util.List;

/** The publishing family. */
public final class PublishingRules {
  private PublishingRules() {}

  public static List<Rule> all() {
    return List.of();
  }

  public static List<FleetRule> fleetWide() {
    return List.of();
  }
}
