package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrategyIncompleteTest {
  @ParameterizedTest
  @CsvSource({
    "AWS, aws, endpointAccess, Private, 0",
    "Azure, azure, topology, Private, 0",
    "AWS, aws, endpointAccess, PublicAndPrivate, 1"
  })
  void aPrivateApiServerNeedsNoHostname(
      String type, String key, String field, String access, int findings) {
    Spec spec =
        Spec.valid().platform("{type: %s, %s: {%s: %s}}".formatted(type, key, field, access));

    assertThat(spec.publish("APIServer", "type: Route").findings()).hasSize(findings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          APIServer    | type: Route                             | route.hostname
          APIServer    | type: Route, route: {}                  | route.hostname
          APIServer    | type: NodePort                          | nodePort.address
          Konnectivity | type: NodePort, nodePort: {port: 30001} | nodePort.address
          """)
  void theMissingSettingIsNamed(String service, String strategy, String setting) {
    Finding finding = Spec.valid().publish(service, strategy).finding();

    assertThat(finding.rule()).isEqualTo("publishing/strategy-incomplete");
    assertThat(finding.message()).startsWith(service).endsWith("without " + setting);
    assertThat(finding.remedy().instructions()).anyMatch(line -> line.contains("immutable"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          APIServer   | type: Route, route: {hostname: api.example.com}
          APIServer   | type: LoadBalancer
          OAuthServer | type: Route
          Ignition    | type: NodePort, nodePort: {address: 192.0.2.1}
          """)
  void optionalSettingsMayBeLeftOut(String service, String strategy) {
    assertThat(Spec.valid().publish(service, strategy).findings()).isEmpty();
  }
}
