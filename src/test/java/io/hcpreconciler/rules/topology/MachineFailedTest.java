package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.standalone;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MachineFailedTest {
  @Test
  void aMachineThatWasMadeAnewIsNotYetACure() {
    TestCluster cluster =
        TestCluster.standalone()
            .runningSet("a", 2)
            .set("d", 1)
            .machine(
                "d",
                "d-new",
                "{metadata: {creationTimestamp: '"
                    + Snapshots.minutesAgo(1)
                    + "'}, status: {phase: Provisioning}}");

    assertThat(cluster.unchecked("topology/machine-failed"))
        .isEqualTo("new Machines have yet to become nodes");
  }

  private static final String RULE = "topology/machine-failed";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          We currently do not have sufficient m4.xlarge capacity in the Availability Zone you requested | the zone is out of capacity
          ZONE_RESOURCE_POOL_EXHAUSTED | the zone is out of capacity
          You have requested more vCPU capacity than your current vCPU limit of 32 allows | the account's quota is used up
          Quota CPUS exceeded | the account's quota is used up
          UnauthorizedOperation: You are not authorized to perform this operation | the cloud refuses the credentials
          AWS was not able to validate the provided access credentials | the cloud refuses the credentials
          Can't find created instance. | the instance is gone
          error launching instance: no subnet IDs were found | the subnet does not exist
          error launching instance: no image for given filters not found | the boot image does not exist
          Code=OperationNotAllowed, exceeding approved standardDSv5Family Cores quota | the account's quota is used up
          Code=ZonalAllocationFailed | the zone is out of capacity
          InsufficientFreeAddressesInSubnet | the subnet has no free addresses
          InvalidGroup.NotFound | a security group does not exist
          instance i-0a1 not found | the instance is gone
          error creating instance: flavor not found | the provider reports an error: error creating instance: flavor not found
          """)
  void namesTheCauseAndOffersNoMove(String error, String cause) {
    TestCluster built = standalone().runningSet("a", 1).failedSet("b", 2, error).ingress();

    assertThat(built.outline())
        .containsExactly(
            "error " + RULE + " b", "error placement/router-unschedulable default <- " + RULE);
    assertThat(built.cause(RULE).message()).isEqualTo("2 Machines of b failed: " + cause);
    assertThat(built.cause(RULE).remedy().patches()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"9, 0", "10, 1"})
  void aLaunchThatIsRetriedGetsTime(int minutes, int findings) {
    TestCluster built =
        standalone()
            .set("a", 1)
            .machine(
                "a",
                "a-1",
                "{metadata: {creationTimestamp: '%s'}}".formatted(Snapshots.minutesAgo(minutes)),
                "{status: {phase: Provisioning, providerStatus: {conditions: [{reason: MachineCreationFailed, message: InsufficientInstanceCapacity}]}}}");

    assertThat(built.findings()).hasSize(findings);
  }

  @ParameterizedTest
  @CsvSource({"VcpuLimitExceeded, 1", "AuthFailure, 1", "InsufficientInstanceCapacity, 2"})
  void whatEveryZoneSharesIsOneCause(String error, int causes) {
    TestCluster built = standalone().failedSet("a", 1, error).failedSet("b", 2, error);

    assertThat(built.findings()).hasSize(2);
    assertThat(built.report().causes()).hasSize(causes);
    assertThat(built.report().causes().get(0).message())
        .contains(causes == 1 ? "3 Machines of a and b" : "1 Machine of a");
  }

  @Test
  void aStoppedInstanceIsWhyItsNodeIsNotReady() {
    TestCluster built =
        standalone()
            .runningSet("a", 1)
            .edit(
                Input.MACHINES,
                "a-1",
                "{metadata: {annotations: {machine.openshift.io/instance-state: stopped}}}")
            .edit(
                Input.NODES, "a-1", TestCluster.conditions(20, "Ready Unknown NodeStatusUnknown"));

    assertThat(built.wholeOutline())
        .containsExactly("error " + RULE + " a", "error health/node-not-ready a-1 <- " + RULE);
    assertThat(built.cause(RULE).remedy().summary()).isEqualTo("Start the instances");
  }

  @ParameterizedTest
  @CsvSource({"1, true", "2, false"})
  void itExplainsAnOperatorOnlyWhileWorkersAreScarce(int workers, boolean explains) {
    TestCluster built =
        standalone()
            .runningSet("a", workers)
            .failedSet("b", 1, "VcpuLimitExceeded")
            .add(
                Input.CLUSTER_OPERATORS,
                "image-registry",
                TestCluster.conditions(60, "Degraded True Unavailable"));

    assertThat(built.wholeReport().symptomsOf(built.finding(RULE))).hasSize(explains ? 1 : 0);
    assertThat(built.wholeOutline()).anyMatch(line -> line.contains("image-registry"));
  }

  @Test
  void aControlPlaneMachineIsNeverSimplyDeleted() {
    TestCluster built =
        standalone()
            .add(
                Input.MACHINES,
                "master-0",
                "{metadata: {labels: {machine.openshift.io/cluster-api-machine-role: master}}, status: {phase: Failed}}");

    assertThat(built.cause(RULE).remedy().instructions())
        .anyMatch(line -> line.contains("etcd"))
        .noneMatch(line -> line.contains("delete"));
  }
}
