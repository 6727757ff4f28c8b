package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.LOAD_BALANCED;
import static io.hcpreconciler.rules.TestCluster.TAINTED;
import static io.hcpreconciler.rules.TestCluster.selecting;
import static io.hcpreconciler.rules.TestCluster.standalone;
import static io.hcpreconciler.rules.TestCluster.writes;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MachineZoneUnsupportedTest {
  private static final String RULE = "topology/machine-zone-unsupported";
  static final String ERROR =
      "Your requested instance type (m4.xlarge) is not supported in your requested Availability Zone (eu-d)."
          + " Please retry your request by not specifying an Availability Zone or choosing eu-a, eu-b.";

  private static TestCluster incident() {
    return standalone()
        .runningSet("eu-a", 1)
        .failedSet("eu-d", 2, ERROR)
        .ingress(LOAD_BALANCED)
        .pendingRouter(0);
  }

  @Test
  void theFailedMachinesAreTheCauseAndThePendingRouterTheirSymptom() {
    Finding finding = incident().cause(RULE);

    assertThat(incident().outline())
        .containsExactly(
            "error topology/machine-zone-unsupported eu-d",
            "error placement/router-unschedulable default <- " + RULE);
    assertThat(finding.message())
        .isEqualTo("2 Machines of eu-d cannot launch: eu-d does not offer m4.xlarge");
    assertThat(writes(finding))
        .containsExactly("eu-a replace /spec/replicas 3", "eu-d replace /spec/replicas 0");
    assertThat(finding.remedy().proof()).endsWith("2 of 2 routers fit on 3 nodes");
    assertThat(finding.remedy().risk()).contains("All 3 workers are in zone eu-a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MachineType a2-highgpu-1g is not available in the zone eu-d.",
        "Machine type with name 'c3-standard-4' does not exist in zone 'eu-d'."
      })
  void googlesWordingsCountToo(String error) {
    assertThat(standalone().failedSet("eu-d", 1, error).outline())
        .containsExactly("error " + RULE + " eu-d");
  }

  @Test
  void aSetOfHivesIsNeitherLoweredNorRaised() {
    String hive = "{metadata: {labels: {hive.openshift.io/machine-pool: gpu}}}";
    Remedy ofSource = incident().set("eu-d", 2, hive).cause(RULE).remedy();

    assertThat(ofSource.patches()).isEmpty();
    assertThat(ofSource.instructions()).anyMatch(step -> step.contains("MachinePool gpu"));
    assertThat(incident().set("eu-a", 1, hive).cause(RULE).remedy().patches()).isEmpty();
  }

  static Stream<Arguments> moves() {
    return Stream.of(
        Arguments.of(
            "over the zones that work", incident().runningSet("eu-b", 1), "eu-a 2, eu-b 2, eu-d 0"),
        Arguments.of("to the smallest first", incident().runningSet("eu-b", 4), "eu-a 3, eu-d 0"),
        Arguments.of(
            "inside the autoscaler's bounds",
            incident().runningSet("eu-b", 4).autoscaler("eu-a", 1, 2),
            "eu-a 2, eu-b 5, eu-d 0"),
        Arguments.of(
            "to a working set before an untried one", incident().set("eu-b", 0), "eu-a 3, eu-d 0"),
        Arguments.of(
            "to an empty set in a zone that the cloud names",
            standalone().set("eu-b", 0).set("eu-c", 0).failedSet("eu-d", 2, ERROR),
            "eu-b 2, eu-d 0"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("moves")
  void movesTheReplicasUpBeforeDown(String name, TestCluster built, String sizes) {
    assertThat(String.join(", ", writes(built.cause(RULE))).replace(" replace /spec/replicas", ""))
        .isEqualTo(sizes);
  }

  static Stream<Arguments> refusals() {
    String template = "{spec: {template: %s}}";
    return Stream.of(
        Arguments.of(
            "a Machine of the set runs",
            incident().machine("eu-d", "old", "{status: {phase: Running}}")),
        Arguments.of(
            "a Machine of the set is starting",
            incident().machine("eu-d", "new", "{status: {phase: Provisioned}}")),
        Arguments.of("the autoscaler holds the set up", incident().autoscaler("eu-d", 1, 3)),
        Arguments.of("the target is at its maximum", incident().autoscaler("eu-a", 1, 2)),
        Arguments.of(
            "the autoscalers could not be read", incident().forbidden(Input.MACHINE_AUTOSCALERS)),
        Arguments.of("the target is still scaling up", incident().set("eu-a", 3)),
        Arguments.of(
            "the target has another role",
            incident()
                .set(
                    "eu-a",
                    1,
                    template.formatted(
                        "{metadata: {labels: {machine.openshift.io/cluster-api-machine-role: infra}}}"))),
        Arguments.of(
            "the target taints its nodes", incident().set("eu-a", 1, template.formatted(TAINTED))),
        Arguments.of(
            "the target buys spot instances",
            incident()
                .set(
                    "eu-a",
                    1,
                    template.formatted(
                        "{spec: {providerSpec: {value: {spotMarketOptions: {}}}}}"))),
        Arguments.of(
            "the set has been corrected",
            incident()
                .set(
                    "eu-d",
                    2,
                    template.formatted(
                        "{spec: {providerSpec: {value: {instanceType: m5.xlarge}}}}"))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("refusals")
  void offersNoMove(String name, TestCluster built) {
    assertThat(built.cause(RULE).remedy().mode()).isEqualTo(Remedy.Mode.MANUAL);
  }

  @Test
  void eachFailingSetIsAFinding() {
    assertThat(incident().failedSet("eu-e", 1, ERROR).findings())
        .filteredOn(finding -> finding.rule().equals(RULE))
        .extracting(finding -> finding.object().name())
        .containsExactly("eu-d", "eu-e");
  }

  @Test
  void aRouterThatTheMissingNodesWouldNotHelpIsAFaultOfItsOwn() {
    assertThat(incident().ingress(selecting("edge: 'yes'")).outline())
        .containsExactlyInAnyOrder(
            "error topology/machine-zone-unsupported eu-d",
            "error placement/router-unschedulable default");
  }

  @Test
  void machinesOnTheirWayOutAreNoFinding() {
    assertThat(standalone().failedSet("eu-d", 2, ERROR).set("eu-d", 0).outline()).isEmpty();
  }
}
