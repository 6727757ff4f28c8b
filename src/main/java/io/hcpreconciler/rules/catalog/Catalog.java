package io.hcpreconciler.rules.catalog;

import io.hcpreconciler.config.Policy;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.placement.PlacementRules;
import io.hcpreconciler.rules.publishing.PublishingRules;
import io.hcpreconciler.rules.recovery.RecoveryRules;
import io.hcpreconciler.rules.topology.TopologyRules;
import java.util.List;
import java.util.stream.Stream;

/** Every rule there is. */
public final class Catalog {
  private Catalog() {}

  /** Deeper causes come first: where two rules explain a symptom, the earlier one gets it. */
  public static Rulebook rulebook(Policy policy) {
    List<Rule> rules =
        Stream.of(
                PublishingRules.all(),
                TopologyRules.all(),
                PlacementRules.all(),
                RecoveryRules.all())
            .flatMap(List::stream)
            .toList();
    return new Rulebook(rules, PublishingRules.fleetWide(), policy);
  }
}
