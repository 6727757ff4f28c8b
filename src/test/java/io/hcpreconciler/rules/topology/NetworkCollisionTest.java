package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.manifest;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkCollisionTest {
  private static final String RULE = "topology/network-collision";
  private static final String INSTALLED = "{status: {version: {history: [{state: Completed}]}}}";

  private static TestCluster guest(String platform, String pods, String services, String... yaml) {
    return manifest(
            "{spec: {platform: {type: %s}, networking: {clusterNetwork: [{cidr: %s}], serviceNetwork: [{cidr: %s}]}}}"
                .formatted(platform, pods, services))
        .edit(Input.HOSTED_CLUSTER, "demo", yaml)
        .add(
            Input.MANAGEMENT_NETWORK,
            "cluster",
            "{spec: {clusterNetwork: [{cidr: 10.128.0.0/14}], serviceNetwork: [172.30.0.0/16]}}");
  }

  private static TestCluster colliding(String... yaml) {
    return guest("KubeVirt", "10.128.0.0/14", "172.31.0.0/16", yaml);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          KubeVirt | 10.130.0.0/16 | 172.31.0.0/16 | error The guest's cluster network 10.130.0.0/16 overlaps the management cluster's cluster network 10.128.0.0/14, which its VMs use
          KubeVirt | 10.132.0.0/14 | 172.30.0.0/16 | error The guest's service network 172.30.0.0/16 overlaps the management cluster's service network 172.30.0.0/16, which its VMs use
          KubeVirt | 10.132.0.0/14 | 172.31.0.0/16 | ""
          AWS | 10.128.0.0/14 | 172.30.0.0/16 | ""
          """)
  void onlyVmsShareTheManagementClustersNetworks(
      String platform, String pods, String services, String said) {
    assertThat(guest(platform, pods, services).said(RULE)).isEqualTo(said);
  }

  @ParameterizedTest
  @CsvSource({"10.132.0.9, 192.0.2.9, true", "192.0.2.9, 10.132.0.2, false"})
  void onlyANodesFirstAddressIsItsOwn(String first, String second, boolean collides) {
    TestCluster built =
        manifest()
            .node(
                "n",
                "{status: {addresses: [{type: InternalIP, address: %s}, {type: InternalIP, address: %s}]}}"
                    .formatted(first, second));

    assertThat(built.said(RULE).endsWith("n has the address " + first)).isEqualTo(collides);
  }

  @Test
  void vmsOffThePodNetworkDoNotCollide() {
    assertThat(
            colliding()
                .pool(
                    "a",
                    "{spec: {platform: {type: KubeVirt, kubevirt: {attachDefaultNetwork: false}}}}")
                .said(RULE))
        .isEmpty();
  }

  @Test
  void aClusterThatHasInstalledIsNeverToBeCreatedAgain() {
    Finding failing =
        colliding(INSTALLED, conditions(60, "ClusterVersionSucceeding False Degraded"))
            .finding(RULE);

    assertThat(colliding(INSTALLED).said(RULE)).isEmpty();
    assertThat(failing.severity()).isEqualTo(Severity.WARNING);
    assertThat(failing.remedy().summary()).startsWith("Keep the cluster");
    assertThat(failing.steps()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          10.128.0.0/14 | 172.31.0.0/16 | {}  | replace /spec/networking/clusterNetwork/0/cidr "10.132.0.0/14"
          10.132.0.0/14 | 172.30.0.0/16 | {spec: {networking: {machineNetwork: [{cidr: 172.31.4.0/24}]}}} | replace /spec/networking/serviceNetwork/0/cidr "172.29.0.0/16"
          """)
  void theManifestGetsTheNearestFreeRange(String pods, String services, String yaml, String write) {
    Finding finding = guest("KubeVirt", pods, services, yaml).finding(RULE);

    assertThat(finding.remedy().mode()).isEqualTo(Remedy.Mode.MANIFEST);
    assertThat(TestCluster.writes(finding)).containsExactly("demo " + write);
    assertThat(finding.remedy().recreate()).isNotNull();
  }

  @Test
  void aDefaultRangeIsWrittenOutAndAvoidsTheManagementNodes() {
    TestCluster built =
        manifest("{spec: {platform: {type: KubeVirt}}}")
            .add(
                Input.MANAGEMENT_NETWORK,
                "cluster",
                "{spec: {clusterNetwork: [{cidr: 10.132.0.0/14}]}}")
            .managementNode(
                "hub", "{status: {addresses: [{type: InternalIP, address: 10.136.0.7}]}}");

    assertThat(TestCluster.writes(built.finding(RULE)))
        .containsExactly(
            "demo add /spec/networking {\"clusterNetwork\":[{\"cidr\":\"10.128.0.0/14\"}]}");
  }

  @Test
  void twoRangesThatMoveDoNotMeet() {
    List<String> writes =
        guest("KubeVirt", "10.131.0.0/16", "10.130.0.0/16").wholeReport().findings().stream()
            .filter(each -> each.rule().equals(RULE))
            .flatMap(each -> TestCluster.writes(each).stream())
            .map(write -> write.substring(write.lastIndexOf(' ')))
            .toList();

    assertThat(writes).hasSize(2).doesNotHaveDuplicates();
  }
}
