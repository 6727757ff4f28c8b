package io.hcpreconciler.rules.health;

import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.hosted;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class NodePoolUpdateStalledTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("health/nodepool-update-stalled")
        .row("under way", updating(2, 20), "")
        .row(
            "for two days",
            updating(2, 2880),
            "error NodePool a has been updating since 2026-01-03T03:00:00Z: its nodes are Ready, and are not being replaced")
        .row("a large pool", updating(100, 600), "")
        .row("an empty pool", updating(0, 2880), "")
        .row(
            "a Machine that does not go",
            updating(2, 2880)
                .add(
                    Input.POOL_MACHINES,
                    "m",
                    "{metadata: {annotations: {hypershift.openshift.io/nodePool: clusters/a}}}",
                    TestCluster.deleting(600),
                    conditions(600, "VolumeDetachSucceeded False Waiting a volume is attached")),
            "error NodePool a has been updating since 2026-01-03T03:00:00Z: Machine m does not go: a volume is attached")
        .tests();
  }

  private static TestCluster updating(int nodes, int minutes) {
    return hosted()
        .pool(
            "a",
            "{spec: {replicas: %d}, status: {replicas: %1$d}}".formatted(nodes),
            conditions(minutes, "UpdatingVersion True AsExpected"));
  }
}
