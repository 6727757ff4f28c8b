package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteRejectedTest {
  private static final String TAKEN = "default False HostAlreadyClaimed an older route has it";

  @ParameterizedTest
  @CsvSource({"oauth, ERROR", "ignition-server, ERROR", "metrics, WARNING"})
  void aHostThatAnotherRouteHoldsIsNamed(String name, Severity severity) {
    Finding finding = with(name, "a.example.com", TAKEN).cause("publishing/route-rejected");

    assertThat(finding.message()).endsWith("an older Route has a.example.com");
    assertThat(finding.severity()).isEqualTo(severity);
  }

  @Test
  void anyOtherRefusalIsQuoted() {
    assertThat(
            Routing.causes(
                with("oauth", "a.example.com", "default False InvalidHost label too long")))
        .containsExactly("The management cluster's router rejects the Route oauth: label too long");
  }

  @Test
  void aRouteThatAnotherRouterServesIsFine() {
    assertThat(Routing.causes(with("oauth", "a.example.com", TAKEN, "router True Fine fine")))
        .isEmpty();
    assertThat(Routing.causes(with("oauth", "oauth.demo.hypershift.local", TAKEN))).isEmpty();
  }

  private static TestCluster with(String name, String host, String... answers) {
    return Routing.serving()
        .add(
            Input.CONTROL_PLANE_ROUTES,
            name,
            "{spec: {host: " + host + "}}",
            Routing.answered(answers));
  }
}
