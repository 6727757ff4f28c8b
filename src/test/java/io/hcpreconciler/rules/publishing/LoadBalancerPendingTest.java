package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadBalancerPendingTest {
  @Test
  void aLoadBalancerWithoutAnAddressIsReportedWithTheProvidersWords() {
    Resource event =
        Snapshots.resource(
            Api.MANAGEMENT,
            Kind.EVENT,
            """
            involvedObject: {kind: Service, name: kube-apiserver}
            type: Warning
            reason: AllocationFailed
            message: no available IPs
            """);
    Cluster cluster =
        withService(Spec.valid().stored(), "LoadBalancer", "{}", 10)
            .with(Input.CONTROL_PLANE_EVENTS, List.of(event));

    assertThat(findings(cluster))
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.rule()).isEqualTo("publishing/load-balancer-pending");
              assertThat(finding.evidence())
                  .contains("kube-apiserver: AllocationFailed: no available IPs");
            });
  }

  @ParameterizedTest
  @CsvSource({
    "LoadBalancer, {}, 9",
    "LoadBalancer, {ingress: [{ip: 192.0.2.1}]}, 90",
    "ClusterIP, {}, 90"
  })
  void aNewAProvisionedOrAnInternalServiceIsFine(String type, String status, int minutes) {
    assertThat(findings(withService(Spec.valid().stored(), type, status, minutes))).isEmpty();
  }

  @Test
  void aClusterWhoseInfrastructureIsReadyIsNotLookedInto() {
    assertThat(findings(withService(Spec.valid().installed(), "LoadBalancer", "{}", 90))).isEmpty();
  }

  @Test
  void aYoungInstallIsExcused() {
    Spec young =
        Spec.valid().set("/metadata", "creationTimestamp", "'" + Snapshots.minutesAgo(30) + "'");

    assertThat(findings(withService(young, "LoadBalancer", "{}", 29))).isEmpty();
  }

  private static Cluster withService(Spec spec, String type, String status, int minutes) {
    String service =
        """
        metadata: {namespace: clusters-demo, name: kube-apiserver, creationTimestamp: '%s'}
        spec: {type: %s}
        status: {loadBalancer: %s}
        """
            .formatted(Snapshots.minutesAgo(minutes), type, status);
    return spec.cluster()
        .with(
            Input.CONTROL_PLANE_SERVICES,
            List.of(Snapshots.resource(Api.MANAGEMENT, Kind.SERVICE, service)));
  }

  private static List<Finding> findings(Cluster cluster) {
    return TestCluster.of(cluster).findings();
  }
}
