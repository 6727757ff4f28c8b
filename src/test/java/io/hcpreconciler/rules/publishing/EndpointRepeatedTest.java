package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import org.junit.jupiter.api.Test;

class EndpointRepeatedTest {
  @Test
  void aHostnameServesOneServiceWhateverItsCaseOrType() {
    Finding finding =
        pair(Spec.loadBalancer("api.example.com"), Spec.route("API.example.com")).finding();

    assertThat(finding.rule()).isEqualTo("publishing/endpoint-repeated");
    assertThat(finding.message())
        .isEqualTo("Ignition wants hostname api.example.com, and so does APIServer");
  }

  @Test
  void aNodePortServesOneServiceWhateverItsAddress() {
    assertThat(
            pair(Spec.nodePort("a.io", 30_001), Spec.nodePort("b.io", 30_001)).finding().message())
        .isEqualTo("Ignition wants node port 30001, and so does APIServer");
  }

  @Test
  void nodePortsMayShareAnAddress() {
    assertThat(pair(Spec.nodePort("a.io", 30_001), Spec.nodePort("a.io", 30_002)).findings())
        .isEmpty();
    assertThat(pair(Spec.nodePort("a.io", 0), Spec.nodePort("a.io", 0)).findings()).isEmpty();
    assertThat(pair(Spec.nodePort("a.io", 30_001), Spec.route("a.io")).findings()).isEmpty();
  }

  private static Spec pair(String apiServer, String ignition) {
    return Spec.valid().publish("APIServer", apiServer).publish("Ignition", ignition);
  }
}
