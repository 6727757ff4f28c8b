package io.hcpreconciler.rules.placement;

import io.hcpreconciler.rules.Rule;
import java.util.List;

/** The placement family. */
public final class PlacementRules {
  private PlacementRules() {}

  public static List<Rule> all() {
    return List.of(
        new RouterSelectorInvalid(),
        new RouterPinned(),
        new RouterPortConflict(),
        new RouterUnschedulable(),
        new RouterNoSpare(),
        new RouterEvicted(),
        new ControlPlaneUnschedulable(),
        new ControlPlaneSpread(),
        new SurgeBlocked(),
        new ManagementFull());
  }
}
