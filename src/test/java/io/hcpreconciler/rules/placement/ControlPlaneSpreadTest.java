package io.hcpreconciler.rules.placement;

import static io.hcpreconciler.rules.TestCluster.CORDONED;
import static io.hcpreconciler.rules.TestCluster.NOT_READY;
import static io.hcpreconciler.rules.TestCluster.manifest;
import static io.hcpreconciler.rules.TestCluster.zone;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ControlPlaneSpreadTest {
  private static final String RULE = "placement/control-plane-spread";

  private static TestCluster inTwoZones(String... yaml) {
    return manifest(yaml)
        .managementNode("a", zone("a"))
        .managementNode("b", zone("b"))
        .managementNode("c", zone("b"));
  }

  @Test
  void saysWhetherNodesOrZonesAreTooFew() {
    assertThat(manifest().managementNode("a").managementNode("b").cause(RULE).message())
        .endsWith("needs 3 nodes on the management cluster, and can use only 2");
    assertThat(inTwoZones().cause(RULE).message())
        .endsWith("needs 3 zones on the management cluster, and can use only 2");
  }

  static Stream<Arguments> enough() {
    return Stream.of(
        Arguments.of("three zones", inTwoZones().managementNode("d", zone("d"))),
        Arguments.of(
            "no zone labels",
            manifest().managementNode("a").managementNode("b").managementNode("c")),
        Arguments.of(
            "KubeVirt only prefers zones", inTwoZones("{spec: {platform: {type: KubeVirt}}}")),
        Arguments.of(
            "a single replica",
            inTwoZones("{spec: {controllerAvailabilityPolicy: SingleReplica}}")),
        Arguments.of(
            "management nodes that reboot",
            manifest()
                .managementNode("a", CORDONED)
                .managementNode(
                    "b",
                    NOT_READY,
                    "{spec: {taints: [{key: node.kubernetes.io/unreachable, effect: NoExecute}]}}")
                .managementNode("c")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("enough")
  void staysSilent(String name, TestCluster built) {
    assertThat(built.outline()).isEmpty();
  }
}
