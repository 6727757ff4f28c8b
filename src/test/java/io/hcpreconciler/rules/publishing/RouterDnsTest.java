package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouterDnsTest {
  private static final String FAILED =
      "DNSReady False FailedZones The record failed to provision in some zones";

  @ParameterizedTest
  @CsvSource({"Published, False", "Failed, True"})
  void theZonesAnswerIsTheHeadline(String type, String status) {
    TestCluster cluster =
        withRecord(
            Routing.serving(TestCluster.conditions(60, FAILED, Routing.CANARY)), type, status);

    assertThat(cluster.cause("publishing/router-dns").message())
        .isEqualTo("The DNS record for *.apps.example.com is not published: zone is gone");
  }

  @Test
  void theOperatorsMessageAloneIsEnough() {
    assertThat(Routing.causes(Routing.dumped("DNSReady=False (NoZones: in no zone)")))
        .containsExactly("The DNS record for *.apps is not published: in no zone");
  }

  @Test
  void aSitesOwnDnsANewRecordAndAZoneNoLongerUsedAreFine() {
    assertThat(
            Routing.causes(
                Routing.serving(
                    TestCluster.conditions(
                        60, FAILED, "DNSManaged False UnmanagedLoadBalancerDNS"))))
        .isEmpty();
    assertThat(Routing.causes(Routing.serving(TestCluster.conditions(2, FAILED)))).isEmpty();
    assertThat(
            Routing.causes(
                withRecord(
                    Routing.serving(TestCluster.conditions(60, "DNSReady True NoFailedZones")),
                    "Published",
                    "False")))
        .isEmpty();
  }

  private static TestCluster withRecord(TestCluster cluster, String type, String status) {
    return cluster.add(
        Input.DNS_RECORDS,
        "default-wildcard",
        "{status: {zones: [{conditions: [{type: %s, status: '%s', message: 'The DNS provider failed to ensure the record: zone is gone'}]}]}}"
            .formatted(type, status));
  }
}
