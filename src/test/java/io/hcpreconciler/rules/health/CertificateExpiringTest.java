package io.hcpreconciler.rules.health;

import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.standalone;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CertificateExpiringTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("health/certificate-expiring")
        .row("15 days left", certificate(hosted(), "client", 365, 15), "")
        .row(
            "13 days left",
            certificate(hosted(), "client", 365, 13),
            "warning The kubeconfig's client certificate expires at 2026-01-18T03:00:00Z")
        .row(
            "expired",
            certificate(hosted(), "server", 365, -1),
            "error The API server's certificate expired at 2026-01-04T03:00:00Z")
        .row("short by design", certificate(standalone(), "server", 30, 13), "")
        .row(
            "a standalone cluster's authority",
            certificate(standalone(), "authority", 3650, 13),
            "warning The kubeconfig's certificate authority expires at 2026-01-18T03:00:00Z")
        .tests();
  }

  private static TestCluster certificate(
      TestCluster cluster, String role, int lifeDays, int daysLeft) {
    Instant end = Snapshots.NOW.plus(Duration.ofDays(daysLeft));
    return cluster.add(
        Input.CONNECTION,
        "api",
        "{certificates: [{role: %s, subject: CN=a, notBefore: '%s', notAfter: '%s'}]}"
            .formatted(role, end.minus(Duration.ofDays(lifeDays)), end));
  }
}
