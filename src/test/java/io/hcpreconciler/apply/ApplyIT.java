package io.hcpreconciler.apply;

import static io.hcpreconciler.apply.Applies.apply;
import static io.hcpreconciler.apply.Applies.changed;
import static io.hcpreconciler.apply.Applies.outcome;
import static io.hcpreconciler.apply.Applies.persisted;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.apply.rails.ClusterLease;
import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.Component;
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
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import tools.jackson.databind.JsonNode;

/** The four founding incidents, from a dry run to their cure and its undoing. */
@RealCluster
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ApplyIT {
  private static final String PINNED = "clusters/pinned";
  private static final String PIN = "placement/router-pinned";
  private static final String ZONE = "topology/machine-zone-unsupported";

  private static ControlPlane management;
  private static ControlPlane guest;
  private static Hosted rebooted;
  private static InProcess cli;

  @BeforeAll
  static void incidents() {
    Planes.warmUp(Planes.Role.values());
    Scenarios.healthy("clusters", "healthy");
    guest = Planes.secondGuest();
    Scenarios.pinned("clusters", "pinned", guest);
    rebooted = new Hosted("clusters", "rebooted").highlyAvailable().install().reboot();
    Scenarios.balanced("clusters", "balanced");
    management = Planes.management();
    cli = InProcess.against(management.kubeconfig());
  }

  @Test
  @Order(1)
  void aDryRunAsksTheServerAndPersistsNothing() {
    Result result =
        apply(cli, "--dry-run", "--delete-unready", "--allow", "placement,publishing")
            .expectExit(0);

    assertThat(outcome(result, rebooted.id(), "recovery/pod-stuck")).startsWith("dry-run");
    assertThat(outcome(result, PINNED, PIN)).startsWith("dry-run");
    assertThat(Reports.cluster(result.json(), "clusters/balanced").findValuesAsString("outcome"))
        .containsExactly("blocked", "blocked");
    assertThat(result.json().at("/summary/changes").asInt()).isZero();
    assertThat(management.audit())
        .filteredOn(AuditEntry::isWrite)
        .hasSize(3)
        .allMatch(entry -> entry.isDeletion() && entry.dryRun());
    assertThat(guest.audit())
        .filteredOn(AuditEntry::isWrite)
        .singleElement()
        .matches(AuditEntry::dryRun);
  }

  @Test
  @Order(2)
  void onlyTheFlagDeletesAndOnlyTheCauseAndASecondRunChangesNothing() {
    assertThat(
            outcome(
                apply(cli, "--allow", "recovery").expectExit(0),
                rebooted.id(),
                "recovery/pod-stuck"))
        .startsWith("blocked")
        .contains("--delete-unready");
    assertThat(persisted(management)).isEmpty();
    List<String> stuck =
        rebooted.pods(Component.OPENSHIFT_APISERVER).stream().map(Manifests::name).toList();

    Result result = apply(cli, "--delete-unready").expectExit(0);

    assertThat(outcome(result, rebooted.id(), "recovery/pod-stuck"))
        .isEqualTo("cured: 3 of 3 openshift-apiserver pods are Ready");
    assertThat(Reports.status(result.json(), rebooted.id())).isEqualTo("clean");
    assertThat(outcome(result, PINNED, PIN)).startsWith("blocked").contains("--allow");
    assertThat(result.json().at("/summary/changes").asInt()).isEqualTo(3);
    assertThat(management.list(Kind.POD, rebooted.controlPlaneNamespace()))
        .allMatch(Manifests::isReady);
    assertThat(changed(management)).isEqualTo(stuck).isEqualTo(Applies.journalled(cli));
    assertThat(persisted(management))
        .extracting(AuditEntry::namespace)
        .containsOnly(rebooted.controlPlaneNamespace());
    assertThat(persisted(management))
        // Once two are Ready again, the budget lets the third be evicted.
        .filteredOn(AuditEntry::isDeletion)
        .hasSizeBetween(2, 3)
        .allMatch(entry -> !entry.body().has("gracePeriodSeconds"))
        .allSatisfy(
            entry ->
                assertThat(entry.body().path("preconditions").propertyNames())
                    .containsOnly("uid", "resourceVersion"));
    assertThat(persisted(guest)).isEmpty();
    assertThat(
            management
                .kubectl(
                    "-n",
                    rebooted.controlPlaneNamespace(),
                    "describe",
                    "deployment/openshift-apiserver")
                .stdout())
        .contains("Cured", "hcp-reconciler");
    assertThat(
            management
                .get(Kind.LEASE, rebooted.controlPlaneNamespace(), ClusterLease.NAME)
                .path("spec")
                .has("holderIdentity"))
        .isFalse();

    long mark = management.auditMark();
    apply(cli, "--delete-unready").expectExit(0);
    assertThat(management.audit(mark)).noneMatch(AuditEntry::isWrite);
  }

  @Test
  @Order(3)
  void aReportThatWasTamperedWithOrOvertakenIsStale() throws IOException {
    long mark = management.auditMark();
    long guestMark = guest.auditMark();
    JsonNode plan = cli.plan("--cluster", PINNED).json();

    JsonNode otherSteps = plan.deepCopy();
    otherSteps
        .withArray("/clusters/0/findings/0/remedy/steps/0/patch")
        .addObject()
        .put("op", "add")
        .put("path", "/spec/replicas")
        .put("value", 0);
    assertThat(outcome(apply(cli, file(otherSteps)).expectExit(0), PINNED, PIN))
        .startsWith("stale");

    JsonNode otherCluster = plan.deepCopy();
    otherCluster.withObject("/clusters/0").put("uid", "an-earlier-cluster");
    assertThat(outcome(apply(cli, file(otherCluster)), PINNED, PIN))
        .startsWith("stale")
        .contains("UID");

    JsonNode struckOut = plan.deepCopy();
    struckOut.withObject("/clusters/0").putArray("findings");
    assertThat(outcome(apply(cli, file(struckOut), "--allow", "placement"), PINNED, PIN))
        .isEqualTo("blocked: it is not in the reviewed report");
    // The run writes its own report over the reviewed one.
    Path inPlace = Files.writeString(cli.out().resolve("report.json"), struckOut.toString());
    for (String dryRun : List.of("--dry-run=true", "--dry-run=false", "--dry-run=false")) {
      assertThat(outcome(apply(cli, inPlace.toString(), dryRun), PINNED, PIN))
          .isEqualTo("blocked: it is not in the reviewed report");
    }

    for (int replicas : List.of(3, 1)) { // another patch, and then no finding at all
      guest.patch(controller(), "spec: {replicas: " + replicas + "}");
      assertThat(outcome(apply(cli, file(plan)).expectExit(0), PINNED, PIN)).startsWith("stale");
    }
    guest.patch(controller(), "spec: {replicas: null}");

    assertThat(management.audit(mark)).noneMatch(AuditEntry::isWrite);
    assertThat(guest.audit(guestMark)).noneMatch(AuditEntry::isWrite);
  }

  @Test
  @Order(4)
  void aReviewedUnpinCuresAndUndoRestoresItExactlyOnce() {
    JsonNode before = controller().get("spec");
    cli.plan("--cluster", PINNED).expectExit(0);

    Result result = apply(cli, cli.out().toString()).expectExit(0);

    assertThat(outcome(result, PINNED, PIN))
        .matches("cured: 2 of 2 routers are Ready, on worker-\\d, worker-\\d");
    assertThat(controller().at("/spec/nodePlacement").propertyNames())
        .containsExactly("tolerations");
    assertThat(guest.audit())
        .filteredOn(entry -> entry.verb().equals("patch"))
        .allMatch(entry -> entry.uri().contains("fieldManager=hcp-reconciler"));
    String run = result.json().at("/run/id").asString();
    assertThat(cli.run("history", run).stdout())
        .contains("/spec/nodePlacement/nodeSelector", "-> absent", "(cured)");

    long mark = guest.auditMark();
    long leaseMark = management.auditMark();
    assertThat(cli.run("undo", run, "--dry-run").expectExit(0).stdout()).contains("dry-run");
    assertThat(persisted(guest, mark)).isEmpty();
    assertThat(persisted(management, leaseMark)).isEmpty();

    assertThat(cli.run("undo", run, "-o", "json").expectExit(0).json().path("changes").asInt())
        .isOne();
    assertThat(controller().get("spec")).isEqualTo(before);
    assertThat(persisted(management, leaseMark))
        .isNotEmpty()
        .allMatch(entry -> entry.resource().equals("leases"));
    assertThat(cli.run("undo", run).expectExit(0).stdout()).contains("taken back already");
    assertThat(changed(guest, mark)).containsExactly("default");
  }

  @Test
  @Order(5)
  void undoRefusesAFieldThatSomebodyHasChanged() {
    Result result = apply(cli, "--allow", "placement").expectExit(0);
    assertThat(outcome(result, PINNED, PIN)).startsWith("cured");
    JsonNode theirs =
        guest
            .patch(
                controller(),
                "spec: {nodePlacement: {nodeSelector: {matchLabels: {kubernetes.io/os: linux}}}}")
            .get("spec");
    long mark = guest.auditMark();

    Result undo = cli.run("undo", result.json().at("/run/id").asString()).expectExit(1);

    assertThat(undo.stdout())
        .contains("refused: somebody has changed /spec/nodePlacement/nodeSelector");
    assertThat(controller().get("spec")).isEqualTo(theirs);
    assertThat(guest.audit(mark)).noneMatch(AuditEntry::isWrite);
  }

  @Test
  @Order(6)
  void aMoveScalesUpBeforeDownAndUndoOnlyPrintsTheSteps() {
    ControlPlane standalone = Scenarios.zoneUnsupported();
    String login = "--kubeconfig=" + standalone.kubeconfig();

    Result result = apply(cli, login, "--allow", "topology").expectExit(0);

    assertThat(outcome(result, "demo", ZONE)).startsWith("cured").contains("2 of 2 routers");
    assertThat(result.json().at("/summary/errors").asInt()).isZero();
    assertThat(changed(standalone))
        .containsExactly("demo-worker-us-west-2a", "demo-worker-us-west-2d");
    assertThat(standalone.find(Kind.LEASE, "kube-system", ClusterLease.NAME)).isPresent();

    long mark = standalone.auditMark();
    String run = result.json().at("/run/id").asString();
    apply(cli, login, "--allow", "topology").expectExit(0);
    Reports.assertRefused(cli.run("undo", run), 2, "another server");
    assertThat(cli.run("undo", run, login).expectExit(1).stdout())
        .contains(
            "has Running Machines",
            "kubectl -n openshift-machine-api patch machinesets.machine.openshift.io/demo-worker-us-west-2a");
    assertThat(persisted(standalone, mark)).isEmpty();
  }

  private static JsonNode controller() {
    return guest.get(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR, "default");
  }

  private static String file(JsonNode report) throws IOException {
    return Files.writeString(Scratch.folder("review").resolve("report.json"), report.toString())
        .toString();
  }
}
