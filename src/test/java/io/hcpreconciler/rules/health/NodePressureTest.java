package io.hcpreconciler.rules.health;

import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.hosted;

import io.hcpreconciler.rules.Table;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class NodePressureTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("health/node-pressure")
        .row(
            "none",
            hosted().node("a", conditions(30, "Ready True Up", "DiskPressure False Fine")),
            "")
        .row(
            "lasting",
            hosted().workers(2, conditions(30, "Ready True Up", "DiskPressure True Full")),
            "error Nodes worker-1 and worker-2 are running out of disk space")
        .row(
            "passing",
            hosted().node("a", conditions(3, "Ready True Up", "MemoryPressure True Low")),
            "warning Node a is running out of memory")
        .row(
            "on a node that is down anyway",
            hosted().node("a", conditions(30, "Ready False Down", "DiskPressure True Full")),
            "")
        .tests();
  }
}
