package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouterCertificateTest {
  private static final String RULE = "publishing/router-certificate";
  private static final String CUSTOM = "{spec: {defaultCertificate: {name: shop-tls}}}";
  private static final String ROUTER = "router-default-worker-2";
  private static final String NO_PEM =
      "Degraded True RouterCerts_MissingRouterCertsPEM RouterCertsDegraded: secret/v4-0-config-system-router-certs: not found";

  @Test
  void aSecretThatDoesNotMountIsOneCause() {
    assertThat(notMounted(60).cause(RULE).message()).contains("shop-tls", "does not exist");
  }

  @Test
  void aSecretThatIsStillBeingIssuedOrHasMountedSinceIsFine() {
    assertThat(Routing.causes(notMounted(2))).isEmpty();
    assertThat(Routing.causes(notMounted(60).router("default", "worker-2"))).isEmpty();
  }

  @Test
  void withoutEventsTheAuthenticationOperatorTellsOfANamedSecret() {
    assertThat(
            Routing.operator(Routing.serving(CUSTOM), "authentication", NO_PEM)
                .cause(RULE)
                .message())
        .contains("shop-tls");
    assertThat(Routing.causes(Routing.operator(Routing.serving(), "authentication", NO_PEM)))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "certificate has expired or is not yet valid, has expired",
    "certificate is valid for other.example.com, is for another name",
    "certificate signed by unknown authority, does not trust"
  })
  void aCertificateThatClientsRefuseIsOneCause(String error, String headline) {
    String console =
        "Available False RouteHealth_FailedGet Get https://console-openshift-console.apps.example.com: x509: "
            + error;

    assertThat(
            Routing.operator(
                    Routing.serving(TestCluster.conditions(60, Routing.CANARY)), "console", console)
                .cause(RULE)
                .message())
        .contains(headline);
    assertThat(
            Routing.serving(TestCluster.conditions(1, Routing.CANARY + " x509: " + error))
                .cause(RULE)
                .message())
        .contains(headline);
  }

  @Test
  void anIdentityProvidersCertificateIsNotTheRouters() {
    assertThat(
            Routing.causes(
                Routing.operator(
                    Routing.serving(),
                    "authentication",
                    "Degraded True OAuthServerConfigObservation_Error Get https://sso.example.com: x509: certificate has expired or is not yet valid")))
        .isEmpty();
  }

  private static TestCluster notMounted(int minutes) {
    return Routing.warn(
        Routing.serving(CUSTOM)
            .edit(
                Input.ROUTER_PODS,
                ROUTER,
                Routing.unready(minutes, "Pending", Routing.waiting("ContainerCreating"))),
        "Pod",
        ROUTER,
        "FailedMount",
        "MountVolume.SetUp failed for volume \"default-certificate\" : secret \"shop-tls\" not found");
  }
}
