package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KonnectivityAgentsTest {
  private static final String RULE = "publishing/konnectivity-agents";

  @ParameterizedTest
  @CsvSource({"ImagePullBackOff, image cannot be pulled", "CrashLoopBackOff, keeps crashing"})
  void agentsThatCannotStartAreWhyTheCanaryFails(String reason, String headline) {
    TestCluster cluster =
        agent(
            Routing.serving(TestCluster.conditions(60, Routing.CANARY)),
            1,
            Routing.unready(60, "Pending", Routing.waiting(reason)));

    assertThat(cluster.cause(RULE).message()).contains(headline);
  }

  @Test
  void aDaemonSetThatNoNodeTakesIsNamed() {
    assertThat(
            set(Routing.serving().workers(3, TestCluster.conditions(60, "Ready True Up")), 0, 0)
                .cause(RULE)
                .evidence()
                .get(0))
        .contains("none of the 3 Ready nodes");
  }

  @Test
  void theHostedClustersWordIsEnoughWithoutTheGuest() {
    TestCluster cluster =
        TestCluster.hosted()
            .absent(Input.NODES)
            .edit(
                Input.HOSTED_CLUSTER,
                "demo",
                TestCluster.conditions(
                    60,
                    "DataPlaneConnectionAvailable False NotFound Couldn't find any konnectivity-agent running in data plane"));

    assertThat(Routing.causes(cluster)).containsExactly("No konnectivity agent runs on the nodes");
  }

  @Test
  void oneReadyAgentNewAgentsOrNoReadyNodeAreNotItsFault() {
    String[] crashing = Routing.unready(60, "Running", Routing.waiting("CrashLoopBackOff"));

    assertThat(
            Routing.causes(
                agent(
                    agent(Routing.serving(), 1, crashing),
                    2,
                    TestCluster.conditions(60, "Ready True Up"))))
        .isEmpty();
    assertThat(
            Routing.causes(
                set(
                    agent(
                        Routing.serving(),
                        1,
                        Routing.unready(2, "Pending", Routing.waiting("ContainerCreating"))),
                    3,
                    0)))
        .isEmpty();
    assertThat(Routing.causes(set(TestCluster.hosted().workers(2, TestCluster.NOT_READY), 2, 0)))
        .isEmpty();
    assertThat(Routing.causes(set(Routing.serving(), 3, 3))).isEmpty();
  }

  private static TestCluster agent(TestCluster cluster, int node, String... yaml) {
    return cluster.add(
        Input.KONNECTIVITY_PODS,
        "konnectivity-agent-" + node,
        "{spec: {nodeName: worker-" + node + "}}",
        yaml);
  }

  private static TestCluster set(TestCluster cluster, int wanted, int ready) {
    return cluster.add(
        Input.KONNECTIVITY_DAEMON_SETS,
        "konnectivity-agent",
        "{status: {desiredNumberScheduled: %d, numberReady: %d}}".formatted(wanted, ready));
  }
}
