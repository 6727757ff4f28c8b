package io.hcpreconciler.objects;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.snapshot.Snapshots;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostedClusterTest {
  @Test
  void dotsInTheNameBecomeHyphensInTheControlPlaneNamespace() {
    assertThat(
            hosted("metadata: {namespace: clusters, name: shop.eu.example}")
                .controlPlaneNamespace())
        .isEqualTo("clusters-shop-eu-example");
  }

  @ParameterizedTest
  @CsvSource({
    "registry.invalid/release:4.17.9-multi,       4.17.9",
    "registry.invalid:5000/release:4.9.5@sha256:0, 4.9.5",
    "registry.invalid/release@sha256:0,           ''"
  })
  void theVersionComesFromTheImagesTag(String image, String version) {
    assertThat(hosted("spec: {release: {image: '" + image + "'}}").version()).isEqualTo(version);
  }

  @ParameterizedTest
  @CsvSource({
    "'', false",
    "False, false",
    "true, true",
    "whenever, true",
    "2026-01-05T02:59:00Z, false",
    "2026-01-05T03:01:00Z, true"
  })
  void aPauseThatCannotBeUnderstoodHolds(String until, boolean paused) {
    assertThat(hosted("spec: {pausedUntil: '" + until + "'}").isPaused(Snapshots.NOW))
        .isEqualTo(paused);
  }

  private static HostedCluster hosted(String yaml) {
    return new HostedCluster(Snapshots.resource(Api.MANAGEMENT, Kind.HOSTED_CLUSTER, yaml));
  }
}
