package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.manifest;
import static io.hcpreconciler.rules.TestCluster.replicas;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class NodePoolShortTest {
  private static final String RULE = "topology/nodepool-short";
  private static final String WAITING = "Ready False WaitingForAvailableMachines";
  private static final String QUOTA =
      "AllMachinesReady False InstanceProvisionFailed 2 of 3 machines: VcpuLimitExceeded";

  private static final String AWS = "{spec: {platform: {type: AWS}}}";

  private static TestCluster oneOfThree(String... yaml) {
    return hosted()
        .edit(Input.HOSTED_CLUSTER, "demo", "{spec: {platform: null}}")
        .pool("a", replicas(3), "{status: {replicas: 1}}")
        .edit(Input.NODE_POOLS, "a", yaml);
  }

  @Test
  void theReasonComesFromTheConditionsAndExplainsThePendingRouter() {
    TestCluster built =
        oneOfThree(AWS, conditions(11, WAITING, QUOTA, "AutoscalingEnabled False AsExpected"))
            .workers(1)
            .ingress();

    assertThat(built.outline())
        .containsExactly(
            "error " + RULE + " a", "error placement/router-unschedulable default <- " + RULE);
    assertThat(built.cause(RULE).message())
        .isEqualTo("NodePool a has 1 of 3 nodes: the account's quota is used up");
    assertThat(built.cause(RULE).evidence()).noneMatch(line -> line.contains("AutoscalingEnabled"));
  }

  @Test
  void waitingWithoutAnErrorExpiresToo() {
    assertThat(oneOfThree(conditions(30, WAITING)).cause(RULE).message())
        .endsWith("its machines have not become Ready nodes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ReachedIgnitionEndpoint False ignitionNotReached | no instance has reached the ignition endpoint
          AllMachinesReady False NotFound | no Machine has been created
          AllMachinesReady False WaitingForInfrastructure | the instances do not come up, and the provider gives no error
          AllMachinesReady False WaitingForNodeRef | the instances run, but do not join the cluster
          AllNodesHealthy False NodeConditionsFailed | its nodes are not Ready
          AllNodesHealthy False NodeNotFound | Nodes that had joined have been deleted
          AllMachinesReady False NoSuitableAgents | no Agent is available
          """)
  void theEarliestStepThatFailsIsTheHeadline(String condition, String why) {
    TestCluster built =
        oneOfThree(conditions(40, WAITING, condition, "AllNodesHealthy False NodeProvisioning"));

    assertThat(built.cause(RULE).message()).isEqualTo("NodePool a has 1 of 3 nodes: " + why);
  }

  @Test
  void aNewPoolIsUpdatingFromBirthWhichExcusesNoError() {
    assertThat(
            oneOfThree(AWS, conditions(11, WAITING, QUOTA, "UpdatingVersion True AsExpected"))
                .outline())
        .containsExactly("error " + RULE + " a");
  }

  static Stream<Arguments> deeperCauses() {
    String down = conditions(40, "Ready Unknown NodeStatusUnknown");
    return Stream.of(
        Arguments.of(
            " <- health/node-not-ready", waiting().workers(1).node("b", down).node("c", down)),
        Arguments.of("", waiting().workers(1).node("b", down)),
        Arguments.of(
            " <- health/hypershift-operator",
            waiting()
                .add(
                    Input.OPERATOR_DEPLOYMENTS,
                    "operator",
                    replicas(0),
                    "{status: {observedGeneration: 2}}")),
        Arguments.of(
            " <- recovery/pod-stuck",
            waiting()
                .add(
                    Input.CONTROL_PLANE_PODS,
                    "capi-provider-5d-x",
                    "{metadata: {labels: {app: capi-provider, pod-template-hash: 5d}, ownerReferences: [{kind: ReplicaSet, name: capi-provider-5d, controller: true}]}, spec: {nodeName: hub}}",
                    "{status: {phase: Pending, containerStatuses: [{name: manager, state: {waiting: {reason: ImagePullBackOff}}}]}}",
                    conditions(40, "Ready False ContainersNotReady"))
                .none(Input.CONTROL_PLANE_DEPLOYMENTS, Input.CONTROL_PLANE_STATEFUL_SETS)
                .managementNode("hub")),
        Arguments.of(
            " <- health/condition",
            oneOfThree(conditions(40, WAITING, "ValidMachineConfig False ValidationFailed"))));
  }

  @ParameterizedTest(name = "short{0}")
  @MethodSource("deeperCauses")
  void itIsASymptomOfWhatAccountsForEveryMissingNode(String cause, TestCluster built) {
    assertThat(built.wholeOutline()).contains("error " + RULE + " a" + cause);
  }

  private static TestCluster waiting() {
    return oneOfThree(conditions(40, WAITING));
  }

  static Stream<Arguments> nearMisses() {
    return Stream.of(
        Arguments.of("a fresh error", oneOfThree(conditions(9, WAITING, QUOTA))),
        Arguments.of("machines that are starting", oneOfThree(conditions(29, WAITING))),
        Arguments.of(
            "a rolling update",
            oneOfThree(conditions(45, WAITING, "UpdatingVersion True AsExpected"))),
        Arguments.of(
            "nodes that somebody else boots",
            oneOfThree("{spec: {platform: {type: None}}}", conditions(90, WAITING))),
        Arguments.of("scaled to zero", oneOfThree(replicas(0), conditions(90, WAITING))),
        Arguments.of(
            "at its autoscaling minimum",
            oneOfThree(
                    "{spec: {replicas: null, autoScaling: {min: 1, max: 5}}}",
                    conditions(90, WAITING))
                .workers(1)
                .ingress(replicas(1))),
        Arguments.of(
            "being deleted",
            oneOfThree(
                conditions(90, WAITING),
                "{metadata: {deletionTimestamp: '2026-01-05T02:00:00Z'}}")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("nearMisses")
  void staysSilent(String name, TestCluster built) {
    assertThat(built.outline()).isEmpty();
  }

  @Test
  void aPoolOfAClusterThatNeverCameUpIsUnchecked() {
    assertThat(manifest().pool("a", replicas(3)).unchecked(RULE)).contains("has no status");
    assertThat(manifest().pool("a", replicas(3), conditions(600, WAITING)).unchecked(RULE))
        .contains("before the control plane is up");
  }
}
