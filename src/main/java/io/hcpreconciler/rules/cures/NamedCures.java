package io.hcpreconciler.rules.cures;

import io.hcpreconciler.faults.KnownFaults;
import io.hcpreconciler.rules.Cure;
import java.util.List;

/** Every cure that has a name. */
public final class NamedCures {
  private NamedCures() {}

  /** Of two that fit one finding, the first is chosen. */
  public static List<Cure> all(KnownFaults known) {
    return List.of(
        new Resume(),
        new UnblockRollout(),
        new CordonNode(),
        new NameStorageClass(),
        new ReplaceMachine(),
        new RestartComponent(known));
  }
}
