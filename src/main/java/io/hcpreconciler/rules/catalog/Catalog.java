package io.hcpreconciler.rules.catalog;

import io.hcpreconciler.config.Policy;
import io.hcpreconciler.faults.KnownFaults;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.cures.NamedCures;
import io.hcpreconciler.rules.custom.CustomRule;
import io.hcpreconciler.rules.health.HealthRules;
import io.hcpreconciler.rules.maintenance.Additions;
import io.hcpreconciler.rules.maintenance.ChangeGate;
import io.hcpreconciler.rules.maintenance.Simulator;
import io.hcpreconciler.rules.maintenance.Upgrades;
import io.hcpreconciler.rules.placement.PlacementRules;
import io.hcpreconciler.rules.publishing.EndpointCollision;
import io.hcpreconciler.rules.publishing.EndpointTaken;
import io.hcpreconciler.rules.publishing.PublishingRules;
import io.hcpreconciler.rules.recovery.RecoveryRules;
import io.hcpreconciler.rules.topology.NamespaceClash;
import io.hcpreconciler.rules.topology.TopologyRules;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.BadInput;
import java.util.List;
import java.util.stream.Stream;

/** Every rule there is. */
public final class Catalog {
  private Catalog() {}

  /** Their order changes nothing. */
  static List<Rule> builtIn(KnownFaults known) {
    return Stream.of(
            PublishingRules.all(),
            TopologyRules.all(),
            PlacementRules.all(),
            RecoveryRules.all(known),
            HealthRules.all(known))
        .flatMap(List::stream)
        .toList();
  }

  /** What the fleet rules are for a cluster that is to be added to this fleet. */
  public static List<Rule> against(List<Cluster> fleet) {
    return List.of(new EndpointTaken(fleet), new NamespaceClash(fleet));
  }

  /**
   * The built-in rules and a team's checks.
   *
   * @throws BadInput if the policy names an unknown rule, or has a check that does not compile
   */
  public static Rulebook rulebook(Policy policy) {
    List<Rule> rules =
        Stream.concat(
                builtIn(policy.faults()).stream(), policy.checks().stream().map(CustomRule::new))
            .toList();
    Rulebook rulebook =
        new Rulebook(rules, List.of(new EndpointCollision(), new NamespaceClash(List.of())), policy)
            .offering(NamedCures.all(policy.faults()))
            .knowing(
                Stream.of(
                        Simulator.rules(),
                        Additions.ownRules(),
                        Upgrades.ownRules(),
                        ChangeGate.ownRules())
                    .flatMap(List::stream)
                    .toList());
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
