package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.manifest;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NodePoolVersionTest {
  private static String release(String suffix) {
    return "{spec: {release: {image: 'r.example.com/ocp%s'}}}".formatted(suffix);
  }

  @ParameterizedTest
  @CsvSource({
    "4.18.0, error",
    "5.0.0, error",
    "4.17.10, warning",
    "4.17.9, ''",
    "4.14.0, ''",
    "4.13.40, error",
    "4.9.5, error"
  })
  void judgesThePoolAgainstAClusterOn4179(String version, String severity) {
    assertThat(String.join("", manifest().pool("a", release(":" + version + "-x86_64")).outline()))
        .isEqualTo(severity.isEmpty() ? "" : severity + " topology/nodepool-version a");
  }

  @Test
  void bothUpgradedInOneCommitIsNoFinding() {
    TestCluster built =
        manifest(release(":4.18.1-multi"), "{status: {version: {desired: {version: 4.17.9}}}}");

    assertThat(built.pool("a", release(":4.18.1-x86_64")).outline()).isEmpty();
  }

  @Test
  void hyperShiftsRefusalOfThePoolIsItsSymptom() {
    TestCluster built =
        manifest()
            .pool(
                "a",
                release(":4.18.1-multi"),
                TestCluster.conditions(60, "ValidReleaseImage False ValidationFailed"));

    assertThat(built.wholeOutline())
        .containsExactlyInAnyOrder(
            "error topology/nodepool-version a",
            "error health/condition a <- topology/nodepool-version");
  }

  @Test
  void aDigestIsUnchecked() {
    assertThat(manifest().pool("a", release("@sha256:abc")).unchecked("topology/nodepool-version"))
        .contains("without a version");
  }
}
