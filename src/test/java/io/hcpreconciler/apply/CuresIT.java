package io.hcpreconciler.apply;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Each named cure against real API servers, with no more rights than its component gives. */
@RealCluster
class CuresIT {
  private static final String ACCOUNT = "hcp-reconciler";

  @ParameterizedTest
  @EnumSource
  void onlyItsNameAllowsItAndItCures(CureName cure) throws IOException {
    try (CurableIncident incident = CurableIncident.of(cure, cure.kebab())) {
      ControlPlane plane = incident.plane();
      InProcess cli = withTheRightsOf(cure, plane);
      long mark = plane.auditMark();

      Result refused = apply(cli, incident, incident.rule());
      assertThat(Applies.outcome(refused, incident.cluster(), incident.rule()))
          .contains("blocked", "--allow " + cure.kebab());
      assertThat(Applies.persisted(plane, mark)).isEmpty();

      Result result = apply(cli, incident, cure.kebab()).expectExit(0);

      assertThat(Applies.outcome(result, incident.cluster(), incident.rule()))
          .as(result.stderr())
          .startsWith("cured");
      assertThat(Applies.changed(plane, mark))
          .hasSize(incident.writes())
          .isEqualTo(Applies.journalled(cli));
      assertThat(plane.audit(mark)).noneMatch(entry -> entry.code() == 403);
      undoes(cure, cli, incident);
    }
  }

  @Test
  void aRunningBackupHoldsThePause() throws IOException {
    try (CurableIncident incident = CurableIncident.of(CureName.RESUME, "held")) {
      ControlPlane plane = incident.plane();
      CurableIncident.serve(CurableIncident.BACKUP);
      plane.namespaces("backups");
      ObjectNode backup =
          plane.create(
              Manifests.object(
                  CurableIncident.BACKUP,
                  "backups",
                  "nightly",
                  "spec: {includedNamespaces: [clusters-held]}"));
      InProcess cli = InProcess.against(plane.kubeconfig());
      long mark = plane.auditMark();

      assertThat(
              Applies.remedy(apply(cli, incident, "resume"), incident.cluster(), incident.rule())
                  .toString())
          .contains("backups/nightly is New");
      assertThat(Applies.persisted(plane, mark)).isEmpty();

      plane.patchStatus(backup, "phase: Failed");
      assertThat(
              Applies.outcome(apply(cli, incident, "resume"), incident.cluster(), incident.rule()))
          .startsWith("cured");
    }
  }

  @Test
  void aManagementClusterThatIsHandsOffKeepsItsNode() throws IOException {
    try (CurableIncident incident = CurableIncident.of(CureName.CORDON_NODE, "kept")) {
      ControlPlane plane = incident.plane();
      ObjectNode root = plane.get(Kind.INFRASTRUCTURE, "", "cluster");
      plane.patch(root, "metadata: {annotations: {hcp-reconciler.io/hands-off: 'true'}}");
      long mark = plane.auditMark();

      Result result = apply(InProcess.against(plane.kubeconfig()), incident, "cordon-node");
      plane.patch(root, "metadata: {annotations: null}");

      assertThat(Applies.outcome(result, incident.cluster(), incident.rule()))
          .contains("blocked", "opted out");
      assertThat(Applies.persisted(plane, mark)).isEmpty();
    }
  }

  @Test
  void anUnpinThatFailsTheCanaryIsRolledBack() {
    ControlPlane guest = Planes.secondGuest();
    Hosted pinned = Scenarios.pinned("clusters", "pinned", guest);
    guest.canary().start(Duration.ofMillis(300), "worker-1");
    guest.canary().await(true);
    // As in every run against the real operator, the routers leave the node.
    guest.patch(
        guest.get(Kind.NODE, "", "worker-1"),
        "spec: {taints: [{key: busy, effect: PreferNoSchedule}]}");
    JsonNode before = controller(guest).path("spec");

    Result result =
        Applies.apply(
                InProcess.against(Planes.management().kubeconfig()),
                "--cluster",
                pinned.id(),
                "--allow",
                "placement")
            .expectExit(1);

    assertThat(Applies.outcome(result, pinned.id(), "placement/router-pinned"))
        .contains("rolled-back", "canary");
    assertThat(controller(guest).path("spec")).isEqualTo(before);
    guest.canary().await(true);
  }

  private static ObjectNode controller(ControlPlane guest) {
    return guest.get(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR, "default");
  }

  private static void undoes(CureName cure, InProcess cli, CurableIncident incident) {
    ControlPlane plane = incident.plane();
    Result undone = cli.run("undo", "2").expectExit(0);
    switch (cure) {
      case RESUME ->
          Stream.of(Kind.HOSTED_CLUSTER, Kind.NODE_POOL)
              .map(kind -> plane.get(kind, "clusters", cure.kebab()))
              .forEach(
                  each ->
                      assertThat(
                              each.at("/spec/pausedUntil").toString()
                                  + each.at("/metadata/annotations"))
                          .contains("true", "paused-by", "paused-at"));
      case CORDON_NODE ->
          assertThat(plane.get(Kind.NODE, "", "host-a").path("spec").has("unschedulable"))
              .isFalse();
      case NAME_STORAGE_CLASS ->
          assertThat(plane.get(Kind.NODE_POOL, "clusters", cure.kebab()).findValue("persistent"))
              .hasToString("{\"size\":\"32Gi\"}");
      default -> assertThat(undone.stdout()).contains("cannot be undone");
    }
  }

  private static Result apply(InProcess cli, CurableIncident incident, String allow)
      throws IOException {
    return Applies.apply(
        cli, "--cluster", incident.cluster(), "--allow", allow, "--config", incident.config());
  }

  /** The shipped recovery overlay, and the cure's own component if it needs one. */
  private static InProcess withTheRightsOf(CureName cure, ControlPlane plane) throws IOException {
    Path overlay = Scratch.folder("overlay");
    Path jobs = overlay.toRealPath().relativize(Path.of("jobs").toRealPath());
    boolean hasComponent = Files.exists(Path.of("jobs/components", cure.kebab()));
    Files.writeString(
        overlay.resolve("kustomization.yaml"),
        "resources: [%s/overlays/recovery]\ncomponents: [%s]"
            .formatted(jobs, hasComponent ? jobs + "/components/" + cure.kebab() : ""));
    plane.kubectl("apply", "-k", overlay.toString()).expectExit(0);
    return InProcess.against(plane.serviceAccount(ACCOUNT, ACCOUNT).file());
  }
}
