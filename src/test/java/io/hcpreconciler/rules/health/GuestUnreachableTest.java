package io.hcpreconciler.rules.health;

import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;

import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.standalone;
import static io.hcpreconciler.snapshot.Snapshots.minutesAgo;
import static org.assertj.core.api.Assertions.assertThat;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Test;
import io.hcpreconciler.rules.Table;

class GuestUnreachableTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("health/guest-unreachable")
.row("it answers", connection(hosted(), ""), "")
.row("silent", connection(hosted(), "SILENT"), "warning The API at https://api.example.com does not answer")
.row("untrusted", connection(hosted(), "UNTRUSTED"), "warning The API at https://api.example.com has a certificate that its kubeconfig does not trust")
.row("rejected", connection(hosted(), "REJECTED"), "warning The API at https://api.example.com rejects its admin kubeconfig")
.row("still installing", connection(TestCluster.manifest(), "SILENT"), "")
.tests();
  }

private static TestCluster connection(TestCluster cluster, String fault) {
 return cluster.add(Input.CONNECTION, "api", "{server: 'https://api.example.com', fault: '%s', error: failed}".formatted(fault));
}
}
