package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.replicas;
import static io.hcpreconciler.rules.TestCluster.standalone;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MachineWithoutNodeTest {
  private static final String RULE = "topology/machine-without-node";
  private static final String PROVISIONED = "{status: {phase: Provisioned}}";

  private static String aged(int minutes) {
    return "{metadata: {creationTimestamp: '%s'}}".formatted(Snapshots.minutesAgo(minutes));
  }

  private static TestCluster withMachine(int minutes, String yaml) {
    return standalone().set("a", 1).machine("a", "a-1", aged(minutes), yaml);
  }

  static Stream<Arguments> stages() {
    return Stream.of(
        Arguments.of("{}", "the machine controller has not taken them up"),
        Arguments.of(
            conditions(30, "InstanceExists Unknown ErrorCheckingProvider i/o timeout"),
            "the provider cannot look up their instances"),
        Arguments.of(
            conditions(30, "InstanceExists Unknown ErrorCheckingProvider AuthFailure"),
            "the cloud refuses the credentials"),
        Arguments.of(
            "{status: {phase: Provisioning}}", "they are still Provisioning, with no instance"),
        Arguments.of(PROVISIONED, "their instances exist, but do not join the cluster"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("stages")
  void saysHowFarTheMachineGot(String yaml, String why) {
    assertThat(withMachine(30, yaml).cause(RULE).message())
        .isEqualTo("1 Machine of a has no Node: " + why);
  }

  @Test
  void anEventGivesTheErrorThatTheMachineLacks() {
    TestCluster built =
        withMachine(30, "{status: {phase: Provisioning}}")
            .add(
                Input.MACHINE_EVENTS,
                "e",
                "{type: Warning, reason: FailedCreate, message: Quota exceeded for cores, involvedObject: {kind: Machine, name: a-1}}");

    assertThat(built.cause(RULE).message()).endsWith("the account's quota is used up");
  }

  @Test
  void setsThatStopAtOneStageAreOneCause() {
    assertThat(
            withMachine(30, PROVISIONED)
                .set("b", 1)
                .machine("b", "b-1", aged(30), PROVISIONED)
                .outline())
        .containsExactly("error " + RULE + " a", "error " + RULE + " b <- " + RULE);
  }

  @Test
  void aNodePoolsMachineExplainsItsShortfall() {
    TestCluster built =
        hosted()
            .pool(
                "a",
                replicas(1),
                conditions(
                    40, "Ready False Waiting", "ReachedIgnitionEndpoint False ignitionNotReached"))
            .add(Input.POOL_MACHINES, "a-1", aged(40));

    assertThat(built.outline())
        .containsExactly("error " + RULE + " a", "error topology/nodepool-short a <- " + RULE);
    assertThat(built.cause(RULE).message())
        .isEqualTo(
            "1 Machine of NodePool a has no Node: no instance has reached the ignition endpoint");
  }

  static Stream<Arguments> nearMisses() {
    return Stream.of(
        Arguments.of("still young", withMachine(29, PROVISIONED)),
        Arguments.of("joined, but not linked", withMachine(90, PROVISIONED).node("a-1")),
        Arguments.of("its set is scaled to zero", withMachine(90, PROVISIONED).set("a", 0)),
        Arguments.of("it has failed", withMachine(90, "{status: {phase: Failed}}")),
        Arguments.of(
            "a pool's Machine with a Node",
            hosted()
                .pool("a", replicas(1))
                .add(Input.POOL_MACHINES, "a-1", aged(90), "{status: {nodeRef: {name: n}}}")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("nearMisses")
  void staysSilent(String name, TestCluster built) {
    assertThat(built.said(RULE)).isEmpty();
  }
}
