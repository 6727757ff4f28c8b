package io.hcpreconciler.rules.catalog;

import io.hcpreconciler.config.Policy;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.custom.CustomRule;
import io.hcpreconciler.rules.placement.PlacementRules;
import io.hcpreconciler.rules.publishing.PublishingRules;
import io.hcpreconciler.rules.recovery.RecoveryRules;
import io.hcpreconciler.rules.topology.TopologyRules;
import io.hcpreconciler.support.BadInput;
import java.util.List;
import java.util.stream.Stream;

/** Every rule there is. */
public final class Catalog {
  private Catalog() {}

  /**
   * Deeper causes come first: where two rules explain a symptom, the earlier one gets it.
   *
   * @throws BadInput if the policy names an unknown rule, or has a check that does not compile
   */
  public static Rulebook rulebook(Policy policy) {
    List<Rule> rules =
        Stream.of(
                PublishingRules.all(),
                TopologyRules.all(),
                PlacementRules.all(),
                RecoveryRules.all(),
                policy.checks().stream().<Rule>map(CustomRule::new).toList())
            .flatMap(List::stream)
            .toList();
    Rulebook rulebook = new Rulebook(rules, PublishingRules.fleetWide(), policy);
    policy
        .mentions()
        .forEach(
            (idOrFamily, place) -> {
              try {
                rulebook.requireKnown(idOrFamily);
              } catch (BadInput e) {
                throw place.refuse(String.valueOf(e.getMessage()));
              }
            });
    return rulebook;
  }
}
