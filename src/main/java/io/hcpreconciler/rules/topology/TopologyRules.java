package io.hcpreconciler.rules.topology;

import io.hcpreconciler.rules.Rule;
import java.util.List;

/** The topology family. */
public final class TopologyRules {
  private TopologyRules() {}

  public static List<Rule> all() {
    return List.of(
        new NetworkInvalid(),
        new NetworksOverlap(),
        new NetworkCollision(),
        new NodePoolOrphaned(),
        new NodePoolPlatform(),
        new NodePoolVersion(),
        new MachineZoneUnsupported(),
        new MachineFailed(),
        new NodePoolMachines(),
        new MachineWithoutNode(),
        new NodePoolShort(),
        new TooFewWorkers(),
        new WorkersSingleZone(),
        new OperatorDegraded());
  }
}
