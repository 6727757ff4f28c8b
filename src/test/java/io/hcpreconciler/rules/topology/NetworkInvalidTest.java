package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.manifest;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkInvalidTest {
  private static List<String> withMachineNetwork(String cidr) {
    return manifest("{spec: {networking: {machineNetwork: [{cidr: '%s'}]}}}".formatted(cidr))
        .outline();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "10.0.0.0",
        "10.0.0/8",
        "10.0.0.256/24",
        "10.0.0.0/33",
        "fd00:::1/64",
        "fd00::/129",
        "localhost/8"
      })
  void whatIsNoRangeIsAnError(String cidr) {
    assertThat(withMachineNetwork(cidr)).containsExactly("error topology/network-invalid demo");
  }

  @ParameterizedTest
  @ValueSource(strings = {"192.168.0.0/24", "192.168.0.7/32", "2001:DB8::/32"})
  void aRangeIsNot(String cidr) {
    assertThat(withMachineNetwork(cidr)).isEmpty();
  }
}
