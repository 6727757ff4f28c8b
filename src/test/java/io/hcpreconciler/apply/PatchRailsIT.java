package io.hcpreconciler.apply;

import static io.hcpreconciler.apply.Applies.apply;
import static io.hcpreconciler.apply.Applies.changed;
import static io.hcpreconciler.apply.Applies.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.apply.rails.ClusterLease;
import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.PodState;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Wait;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What holds a patch back, and what takes it back, on a standalone cluster. */
@RealCluster(resetEachTest = true)
class PatchRailsIT {
  private static final String PIN = "placement/router-pinned";
  private static final String ZONE = "topology/machine-zone-unsupported";
  private static final String GOOD_SET = "demo-worker-us-west-2a";

  private final ControlPlane plane = Planes.standalone();
  private Tripwire wire;
  private InProcess cli;

  @BeforeEach
  void connect() throws IOException {
    wire = new Tripwire(plane);
    cli = InProcess.against(wire.kubeconfig()).env("HCP_RECONCILER_ALLOW", "placement,topology");
  }

  @AfterEach
  void disconnect() {
    wire.close();
  }

  @Test
  void aLastMomentEditOrAGitOpsOwnerMeansNoPatchAndARebuiltClusterNoUndo() {
    pin();
    wire.at(
        Tripwire.Request::isChange,
        Tripwire.Fate.DELAYED,
        () -> plane.patch(controller(), "spec: {replicas: 3}"));
    assertThat(outcome(apply(cli).expectExit(0), plane.name(), PIN)).startsWith("stale");

    plane.patch(controller(), "metadata: {annotations: {argocd.argoproj.io/tracking-id: ingress}}");
    assertThat(outcome(apply(cli).expectExit(0), plane.name(), PIN))
        .startsWith("blocked: Argo CD owns")
        .contains("the Application ingress", "belongs in its source", "fix --report");
    assertThat(changed(plane)).isEmpty();

    Result patched = apply(cli, "--ignore-gitops").expectExit(0);
    assertThat(outcome(patched, plane.name(), PIN)).startsWith("cured: 3 of 3");

    plane.delete(plane.get(Kind.INFRASTRUCTURE, "", "cluster"));
    plane.create(OpenShift.infrastructure(plane.name(), "None", "External"));
    assertThat(cli.run("undo", patched.json().at("/run/id").asString()).expectExit(1).stdout())
        .contains("another cluster of the same name");
    assertThat(changed(plane)).hasSize(1);
  }

  @Test
  void aPatchIsRolledBackOnlyIfItLeavesFewerReadyAndTheLeaseIsStillOurs() {
    pin();
    plane.pauseStandIns();
    JsonNode pinned = controller().get("spec");
    String[] hurried = {"--verify-timeout=1500ms", "--cool-down=0", "--max-attempts=9"};

    wire.at(Tripwire.Request::isChange, Tripwire.Fate.DELAYED, () -> routers(PodState.CRASH_LOOP));
    assertThat(outcome(apply(cli, hurried).expectExit(1), plane.name(), PIN))
        .startsWith("rolled-back")
        .contains("fewer than before");
    assertThat(controller().get("spec")).isEqualTo(pinned);
    assertThat(changed(plane)).hasSize(2).isEqualTo(Applies.journalled(cli));

    assertThat(outcome(apply(cli, hurried).expectExit(1), plane.name(), PIN))
        .startsWith("not-cured");
    assertThat(changed(plane)).hasSize(3);

    plane.patch(controller(), Manifests.JSON.createObjectNode().set("spec", pinned));
    routers(PodState.READY);
    wire.at(
        Tripwire.Request::isChange,
        Tripwire.Fate.DELAYED,
        () -> {
          routers(PodState.CRASH_LOOP);
          plane.patch(
              plane.get(Kind.LEASE, "kube-system", ClusterLease.NAME),
              "spec: {holderIdentity: thief}");
        });
    assertThat(outcome(apply(cli, hurried).expectExit(1), plane.name(), PIN))
        .contains("not rolled back: another run took");
    assertThat(changed(plane)).hasSize(4);
    assertThat(
            plane
                .get(Kind.LEASE, "kube-system", ClusterLease.NAME)
                .at("/spec/holderIdentity")
                .asString())
        .isEqualTo("thief");
  }

  @Test
  void theFailingSetStaysUntilTheNewNodesAreReadyAndMachinesAreNeverAddedTwice() {
    Scenarios.zoneUnsupported();
    plane.pauseStandIns();

    Result first = apply(cli, "--verify-timeout", "500ms").expectExit(1);

    assertThat(outcome(first, "demo", ZONE))
        .startsWith("not-cured")
        .contains("Nodes did not become Ready", "left to do by hand", "demo-worker-us-west-2d");
    plane.resumeStandIns();
    plane.awaitPods(OpenShift.ROUTERS, 2, 0);
    Wait.until(
        "the new Machines run",
        () ->
            plane
                    .get(Kind.MACHINE_SET, OpenShift.MACHINE_API, GOOD_SET)
                    .at("/status/readyReplicas")
                    .asInt(0)
                == 3);
    Result later =
        apply(
                InProcess.against(plane.kubeconfig()).later(Duration.ofHours(3)),
                "--allow",
                "topology")
            .expectExit(0);
    assertThat(outcome(later, "demo", ZONE)).startsWith("blocked").contains("never done twice");
    assertThat(changed(plane)).containsExactly(GOOD_SET);
  }

  @Test
  void aMoveThatStoppedHalfwayIsFinishedOnlyByARunThatIsAllowedTo() {
    Scenarios.zoneUnsupported();
    wire.at(Tripwire.nth(2, Tripwire.Request::isChange), Tripwire.Fate.LOST, () -> {});
    apply(cli).expectExit(4);

    Result bare = apply(cli, "--allow", "recovery", "--keep-runs", "1").expectExit(0);
    assertThat(bare.stderr()).contains("stopped halfway");
    assertThat(changed(plane)).containsExactly(GOOD_SET);

    assertThat(outcome(apply(cli).expectExit(0), "demo", ZONE)).startsWith("cured");
    assertThat(changed(plane))
        .containsExactly(GOOD_SET, "demo-worker-us-west-2d")
        .isEqualTo(Applies.journalled(cli));
  }

  private void pin() {
    Scenarios.pinRouters(Scenarios.guest(plane, "worker-1", "worker-2", "worker-3"), "worker-1");
  }

  /** Only the router that has a node. */
  private void routers(PodState state) {
    plane.list(Kind.POD, OpenShift.ROUTERS).stream()
        .filter(pod -> pod.path("spec").has("nodeName"))
        .forEach(pod -> plane.replaceStatus(state.applyTo(pod, Duration.ZERO, 0)));
  }

  private JsonNode controller() {
    return plane.get(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR, "default");
  }
}
