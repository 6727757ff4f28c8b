package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceRepeatedTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          type: Route                          | type: Route                          | WARNING
          type: Route                          | type: LoadBalancer                   | ERROR
          type: Route, route: {hostname: a.io} | type: Route, route: {hostname: a.io} | ERROR
          """)
  void aRepeatIsAnErrorUnlessItChangesNothing(String first, String second, Severity severity) {
    Finding finding = Spec.valid().publish("Ignition", first).add("Ignition", second).finding();

    assertThat(finding.rule()).isEqualTo("publishing/service-repeated");
    assertThat(finding.severity()).isEqualTo(severity);
    assertThat(finding.remedy().mode()).isEqualTo(Remedy.Mode.MANUAL);
  }

  @Test
  void aClusterThatInstalledAllTheSameGetsAWarning() {
    assertThat(Spec.valid().installed().add("Ignition", "type: None").finding().severity())
        .isEqualTo(Severity.WARNING);
  }

  @Test
  void anIgnoredServiceMayRepeat() {
    assertThat(Spec.valid().add("OIDC", "type: S3").add("OIDC", "type: None").findings()).isEmpty();
  }
}
