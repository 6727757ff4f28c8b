package io.hcpreconciler.rules.health;

import io.hcpreconciler.faults.KnownFaults;
import io.hcpreconciler.rules.Rule;
import java.util.List;

/** The health family. */
public final class HealthRules {
  private HealthRules() {}

  public static List<Rule> all(KnownFaults known) {
    return List.of(
        new LoggedFault(known),
        new ApiServiceDown(),
        new HyperShiftOperatorDown(),
        new SharedIngressDown(),
        new Paused(),
        new CertificateExpiring(),
        new DrainBlocked(),
        new MachineConfigDegraded(),
        new ControlPlaneDown(),
        new ComponentDown(),
        new GuestUnreachable(),
        new NodeNotReady(),
        new NodePressure(),
        new RoutersDown(),
        new ClusterOperatorUnwell(),
        new BadCondition(known),
        new NodePoolUpdateStalled(),
        ReleaseStalled.install(),
        ReleaseStalled.upgrade(),
        new DeletionStalled());
  }
}
