package io.hcpreconciler.rules.health;

import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.snapshot.Snapshots.minutesAgo;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ReleaseStalledTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("health/upgrade-stalled")
        .row("under way", hosted().upgrading(20).saying(10, FAILING), "")
        .row(
            "failing",
            hosted().upgrading(180).saying(100, FAILING),
            "error The upgrade to 4.17.9 has not finished since 2026-01-05T00:00:00Z: dns is degraded")
        .row(
            "only slow",
            hosted().upgrading(150).saying(150, "Available True AsExpected"),
            "warning The upgrade to 4.17.9 has not finished since 2026-01-05T00:30:00Z")
        .row(
            "for two days",
            hosted().upgrading(2880).saying(150, "Available True AsExpected"),
            "error The upgrade to 4.17.9 has not finished since 2026-01-03T03:00:00Z")
        .tests();
  }

  private static final String FAILING = "ClusterVersionSucceeding False Degraded dns is degraded";

  @TestFactory
  Stream<DynamicTest> installs() {
    return new Table("health/install-stalled")
        .row("young", created(20).saying(20, "Available False Waiting for etcd"), "")
        .row(
            "old",
            created(180).saying(180, "Available False Waiting for etcd"),
            "error The install has not finished since 2026-01-05T00:00:00Z: for etcd")
        .row(
            "never looked at",
            created(180),
            "error The install has not finished since 2026-01-05T00:00:00Z: HyperShift has written no status")
        .row(
            "without workers",
            created(180)
                .saying(170, "Available True AsExpected")
                .pool("a", TestCluster.replicas(0)),
            "")
        .tests();
  }

  private static TestCluster created(int minutes) {
    return TestCluster.manifest("{metadata: {creationTimestamp: '" + minutesAgo(minutes) + "'}}");
  }
}
