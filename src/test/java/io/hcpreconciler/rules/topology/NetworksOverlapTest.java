package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.manifest;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.rules.TestCluster;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworksOverlapTest {
  @ParameterizedTest
  @CsvSource({
    "10.0.0.0/16, 10.128.0.0/14, 172.30.0.0/16, 0",
    "10.127.255.0/24, 10.128.0.0/14, 10.132.0.0/16, 0",
    "10.131.255.0/24, 10.128.0.0/14, 172.30.0.0/16, 1",
    "10.0.0.1/8, 10.128.0.0/14, 10.130.0.0/16, 3",
    "fd00::/64, fd01::/48, fd01:0:0:1::/112, 1",
    "0.0.0.0/0, fd01::/48, fd02::/112, 0"
  })
  void eachPairThatOverlapsIsAFinding(
      String machine, String cluster, String service, int findings) {
    TestCluster built =
        manifest(
            "{spec: {networking: {machineNetwork: [{cidr: '%s'}], clusterNetwork: [{cidr: '%s'}], serviceNetwork: [{cidr: '%s'}]}}}"
                .formatted(machine, cluster, service));

    assertThat(built.outline())
        .isEqualTo(Collections.nCopies(findings, "error topology/networks-overlap demo"));
  }

  @Test
  void aClusterThatIsAvailableIsKept() {
    Finding finding =
        manifest(
                "{spec: {networking: {machineNetwork: [{cidr: 172.31.0.0/20}]}}}",
                TestCluster.conditions(60, "Available True AsExpected"))
            .cause("topology/networks-overlap");

    assertThat(finding.severity()).isEqualTo(Severity.WARNING);
    assertThat(finding.remedy().summary()).startsWith("Keep the cluster");
  }

  @Test
  void theDefaultsCount() {
    assertThat(
            manifest("{spec: {networking: {machineNetwork: [{cidr: 172.31.0.0/20}]}}}")
                .cause("topology/networks-overlap")
                .message())
        .isEqualTo(
            "The machine network 172.31.0.0/20 overlaps the default service network 172.31.0.0/16");
  }

  @Test
  void aNetworkInBothFormsDoesNotOverlapItself() {
    assertThat(
            manifest(
                    "{spec: {networking: {podCIDR: 10.128.0.0/14, clusterNetwork: [{cidr: 10.128.0.0/14}]}}}")
                .outline())
        .isEmpty();
  }
}
