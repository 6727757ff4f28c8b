package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceMissingTest {
  private static final String RULE = "publishing/service-missing";

  @ParameterizedTest
  @CsvSource({
    "APIServer, LoadBalancer",
    "OAuthServer, Route",
    "Konnectivity, Route",
    "Ignition, Route"
  })
  void aMissingServiceIsAppendedWithItsUsualType(String service, String type) {
    Spec spec = Spec.valid().without(service).add("OIDC", "type: None");

    assertThat(spec.finding().rule()).isEqualTo(RULE);
    assertThat(spec.finding().severity()).isEqualTo(Severity.ERROR);
    assertThat(spec.patchedBy(spec.findings()))
        .isEqualTo(spec.add(service, "type: " + type).json());
  }

  @Test
  void amongNodePortsItBecomesANodePortOnTheSameAddress() {
    Spec spec = Spec.valid().without("Ignition");
    String nodePort = "type: NodePort, nodePort: {address: lb.example.com}";
    List.of("APIServer", "OAuthServer", "Konnectivity").forEach(s -> spec.publish(s, nodePort));

    assertThat(spec.patchedBy(spec.findings())).isEqualTo(spec.add("Ignition", nodePort).json());
  }

  @Test
  void itsPatchesCombineWithOthersInAnyOrder() {
    Spec spec =
        Spec.valid().without("APIServer").without("Konnectivity").publish("Ignition", "type: S3");
    List<Finding> findings = new ArrayList<>(spec.findings());
    Random random = new Random(1);

    assertThat(findings).hasSize(3);
    for (int round = 0; round < 12; round++) {
      Collections.shuffle(findings, random);
      Cluster patched = Spec.cluster(spec.patchedBy(findings));
      assertThat(Spec.rulebook().examine(patched, Snapshots.NOW).findings()).isEmpty();
    }
  }

  @Test
  void aFullListIsNotMadeLonger() {
    Spec spec =
        Spec.valid()
            .without("Ignition")
            .add("OIDC", "type: S3")
            .add("OIDC", "type: S3")
            .add("OVNSbDb", "type: Route");

    assertThat(spec.finding().remedy().mode()).isEqualTo(Remedy.Mode.MANUAL);
  }

  @Test
  void aMisspeltNameIsPointedOut() {
    Finding finding =
        Spec.valid().without("OAuthServer").add("OauthServer", "type: Route").finding();

    assertThat(finding.evidence())
        .contains("spec.services[3] names 'OauthServer', which is no service");
    assertThat(finding.remedy().steps()).isEmpty();
  }

  @Test
  void ignitionIsOnlyAWarningOnIbmCloud() {
    assertThat(Spec.valid().platform(Spec.IBM_CLOUD).without("Ignition").finding().severity())
        .isEqualTo(Severity.WARNING);
  }

  @Test
  void externalOidcNeedsNoOauthServerButFourEntries() {
    Spec three = Spec.valid().externalOidc().without("OAuthServer");

    assertThat(three.finding().evidence()).singleElement().asString().contains("four services");
    assertThat(three.add("OIDC", "type: S3").findings()).isEmpty();
    assertThat(three.platform(Spec.MANAGED_AZURE).finding().message())
        .startsWith("OAuthServer is missing");
  }

  @Test
  void aWholeManifestWithoutTheListGetsOneError() {
    assertThat(Spec.valid().set("/spec", "services", "null").finding().message())
        .isEqualTo("The HostedCluster lists no services");
  }

  @Test
  void aTrimmedExportOrAnOverlaysPatchIsUnchecked() {
    for (Spec spec : List.of(Spec.valid().installed(), Spec.valid().platform("null"))) {
      ClusterReport report = spec.set("/spec", "services", "null").report();

      assertThat(report.findings()).isEmpty();
      assertThat(report.unchecked())
          .contains(new Unchecked(RULE, "the HostedCluster has no spec.services"));
    }
  }
}
