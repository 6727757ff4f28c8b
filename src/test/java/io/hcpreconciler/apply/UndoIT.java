package io.hcpreconciler.apply;

import static io.hcpreconciler.apply.Applies.apply;
import static io.hcpreconciler.apply.Applies.changed;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Scratch;
import io.hcpreconciler.harness.Tunnel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Which cluster {@code undo} writes to, and which value. */
@RealCluster(resetEachTest = true)
class UndoIT {
  private final ControlPlane plane = Planes.standalone();
  private final InProcess cli = InProcess.against(plane.kubeconfig());

  @BeforeEach
  void pin() {
    Scenarios.pinRouters(Scenarios.guest(plane, "worker-1", "worker-2", "worker-3"), "worker-1");
  }

  @Test
  void anObsoletePinIsNotRestoredAndAnotherHostnameIsNoObstacle() throws IOException {
    String first = unpin(cli);
    pinAgain();
    String second = unpin(cli);
    long mark = plane.auditMark();

    try (Tunnel tunnel = new Tunnel(plane.url())) {
      Path renamed =
          Files.writeString(
              Scratch.folder("login").resolve("config"),
              tunnel.kubeconfig(
                  plane.administrator(ControlPlane.PRODUCT_USER), "https://renamed.test:6443"));
      cli.env("KUBECONFIG", renamed.toString());

      assertThat(cli.run("undo", first).expectExit(1).stdout())
          .contains("refused: run " + second + " has patched /spec/nodePlacement/nodeSelector");
      assertThat(changed(plane, mark)).isEmpty();

      cli.run("undo", second).expectExit(0);
      assertThat(controller().at("/spec/nodePlacement").toString()).contains("worker-2");

      plane.patch(controller(), "spec: {nodePlacement: {nodeSelector: null}}");
      assertThat(cli.run("undo", first).expectExit(1).stdout())
          .contains("somebody had changed", "before run " + second);
      assertThat(changed(plane, mark)).hasSize(1);
    }
  }

  @Test
  void aLaterRunWithAnotherStateIsKnownFromTheLease() {
    String first = unpin(cli);
    pinAgain();
    unpin(InProcess.against(plane.kubeconfig()));

    assertThat(cli.run("undo", first).expectExit(1).stdout()).contains("another --state");
    assertThat(changed(plane)).hasSize(2);
  }

  @Test
  void aClusterOfTheSameNameAtAnotherAddressIsRefused() throws IOException {
    String run = unpin(cli);
    plane.delete(plane.get(Kind.INFRASTRUCTURE, "", "cluster"));
    plane.create(OpenShift.infrastructure(plane.name(), "None", "External"));

    try (Tripwire elsewhere = new Tripwire(plane)) {
      assertThat(
              cli.run("undo", run, "--kubeconfig=" + elsewhere.kubeconfig()).expectExit(1).stdout())
          .contains("another cluster of the same name");
    }
    assertThat(changed(plane)).hasSize(1);
  }

  private static String unpin(InProcess with) {
    JsonNode report = apply(with, "--allow", "placement", "--cool-down=0").expectExit(0).json();
    assertThat(report.at("/summary/changes").asInt()).isOne();
    return report.at("/run/id").asString();
  }

  private void pinAgain() {
    plane.patch(
        controller(),
        "spec: {nodePlacement: {nodeSelector: {matchLabels: {kubernetes.io/hostname: worker-2}}}}");
    Scenarios.awaitRouters(plane, 1, 1);
  }

  private JsonNode controller() {
    return plane.get(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR, "default");
  }
}
