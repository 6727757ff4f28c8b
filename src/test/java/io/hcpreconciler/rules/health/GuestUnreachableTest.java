package io.hcpreconciler.rules.health;

import static io.hcpreconciler.rules.TestCluster.hosted;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class GuestUnreachableTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("health/guest-unreachable")
        .row("it answers", connection(hosted(), ""), "")
        .row(
            "silent",
            connection(hosted(), "SILENT"),
            "warning The API at https://api.example.com does not answer")
        .row(
            "untrusted",
            connection(hosted(), "UNTRUSTED"),
            "warning The API at https://api.example.com has a certificate that its kubeconfig does not trust")
        .row(
            "rejected",
            connection(hosted(), "REJECTED"),
            "warning The API at https://api.example.com rejects its admin kubeconfig")
        .row("still installing", connection(TestCluster.manifest(), "SILENT"), "")
        .tests();
  }

  private static TestCluster connection(TestCluster cluster, String fault) {
    return cluster.add(
        Input.CONNECTION,
        "api",
        "{server: 'https://api.example.com', fault: '%s', error: failed}".formatted(fault));
  }
}
