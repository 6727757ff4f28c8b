package io.hcpreconciler.runners;

import static io.hcpreconciler.runners.PodProcess.NAMESPACE;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Api;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.Child;
import io.hcpreconciler.harness.Conda;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Scratch;
import io.hcpreconciler.harness.Wait;
import io.hcpreconciler.snapshot.Input;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The CronJob's own command line, with its ServiceAccount's token and the shipped RBAC. */
@RealCluster
class CronJobIT {
  private static final Kind CRON_JOB = new Kind("batch/v1", "CronJob");
  private static final Kind JOB = new Kind("batch/v1", "Job");
  private static final String USER = "system:serviceaccount:hcp-reconciler:hcp-reconciler";
  private static final String REPORT = "/var/lib/hcp-reconciler/report/report.json";
  private static final String PRIVATE_GUEST = "kube-apiserver.clusters-private.svc";

  private static ControlPlane plane;
  private static Child jobController;
  private static Path hosts;

  @BeforeAll
  static void startFleet() throws IOException {
    Scenarios.healthy("clusters", "healthy");
    Scenarios.balanced("clusters", "balanced");
    plane = Planes.management();
    installPrivateCluster();
    jobController =
        Child.start(
            List.of(
                Conda.KUBERNETES.program("kube-controller-manager").toString(),
                "--kubeconfig=" + plane.administrator("harness").file(),
                "--controllers=job",
                "--secure-port=0",
                "--leader-elect=false"));
    install("base");
  }

  @AfterAll
  static void stopJobController() {
    if (jobController != null) {
      jobController.close();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "base",
        "overlays/recovery",
        "overlays/remediation",
        "overlays/no-secrets",
        "overlays/sharded"
      })
  void everyModeIsValidIsAdmittedAsRestrictedAndNeverUnpinsRouters(String mode) {
    plane
        .kubectl(
            "apply",
            "--dry-run=server",
            "--validate=strict",
            "--warnings-as-errors",
            "-k",
            "jobs/" + mode)
        .expectExit(0);
    ObjectNode pod = install(mode);

    assertThat(PodProcess.admission(plane, pod)).matches(Api.Response::ok);
    assertThat(pod.at("/spec/containers/0/args").toString()).doesNotContain("placement");
    assertThat(may("patch", "operator.openshift.io", "ingresscontrollers", "default")).isFalse();
    assertThat(may("list", "", "secrets", "")).isFalse();

    pod.withObject("/spec/containers/0").remove("securityContext");
    assertThat(PodProcess.admission(plane, pod).body()).contains("violates PodSecurity");
  }

  @Test
  void theAuditMayReadEveryKindThatTheRulesUseAndNothingMoreEvenAfterAWiderMode() {
    install("overlays/remediation");
    install("base");

    for (Input input : EnumSet.complementOf(EnumSet.of(Input.CONNECTION))) {
      boolean byName = !input.objectName().isEmpty();
      assertThat(
              may(
                  byName ? "get" : "list",
                  input.kind().group(),
                  input.kind().plural(),
                  input.objectName()))
          .as("may read %s", input.description())
          .isTrue();
    }
    assertThat(
            plane
                .get(new Kind("rbac.authorization.k8s.io/v1", "ClusterRole"), "", NAMESPACE)
                .findValues("verbs"))
        .flatMap(JsonNode::values)
        .map(JsonNode::asString)
        .containsOnly("get", "list");
  }

  @Test
  void theAuditLogsACompleteReportAndReachesAPrivateGuestByItsService() throws IOException {
    PodProcess pod = process(install("base"));
    long mark = plane.auditMark();
    long guestMark = Planes.guest().auditMark();

    Result audit = pod.run().expectExit(0);

    assertThat(audit.stdout()).contains("clusters/balanced", "publishing/unsupported-strategy");
    assertThat(report(pod).at("/summary/incomplete").asInt()).isZero();
    assertThat(Planes.guest().audit(guestMark)).anyMatch(entry -> entry.user().equals("private"));
    assertThat(plane.audit(mark))
        .isNotEmpty()
        .allMatch(entry -> entry.user().equals(USER) && entry.code() != 403 && !entry.isWrite());
  }

  @Test
  void withoutSecretsGuestsAreUncheckedAndTheRunIsComplete() throws IOException {
    PodProcess pod = process(install("overlays/no-secrets"));
    long mark = plane.auditMark();

    pod.run().expectExit(0);

    assertThat(may("get", "", "secrets", "healthy-admin-kubeconfig")).isFalse();
    assertThat(report(pod).findValuesAsString("reason"))
        .anyMatch(why -> why.contains("guests are not read"));
    assertThat(plane.audit(mark)).noneMatch(entry -> entry.resource().equals("secrets"));
  }

  @Test
  void recoveryCuresAStuckControlPlaneThatTheAuditsRightsCannot() throws IOException {
    Hosted shop = new Hosted("clusters", "shop").withBudgets().install().reboot();
    ObjectNode recovery = install("overlays/recovery");
    install("base");
    long mark = plane.auditMark();

    assertThat(process(recovery).run().toString()).containsIgnoringCase("forbidden");
    assertThat(plane.audit(mark)).noneMatch(AuditEntry::persisted);

    install("overlays/recovery");
    mark = plane.auditMark();
    process(recovery).run().expectExit(0);

    shop.awaitHealthy();
    assertThat(plane.audit(mark))
        .noneMatch(entry -> entry.code() == 403)
        .filteredOn(entry -> entry.isStep() && entry.persisted())
        .singleElement()
        .matches(entry -> entry.name().startsWith("openshift-apiserver-"));
  }

  @Test
  void remediationMovesWorkersOutOfAZoneThatCannotLaunchThem() throws IOException {
    ControlPlane standalone = Scenarios.zoneUnsupported();

    new PodProcess(standalone, install(standalone, "overlays/remediation")).run().expectExit(0);

    Scenarios.awaitRouters(standalone, 2, 0);
    assertThat(standalone.audit()).noneMatch(entry -> entry.code() == 403);
  }

  @Test
  void theJobControllerRetriesOnlyWhatARetryCanMend() {
    install("base");
    List<Integer> codes = List.of(1, 2, 3, 4);
    codes.forEach(code -> startJob("exit-" + code));
    for (int code : codes) {
      plane.patchStatus(
          awaitPods("exit-" + code, 1).get(0),
          """
          phase: Failed
          containerStatuses:
          - {name: hcp-reconciler, image: any, imageID: any, ready: false, restartCount: 0, state: {terminated: {exitCode: %d}}}
          """
              .formatted(code));
    }
    for (int code : codes) {
      Supplier<JsonNode> job = () -> plane.get(JOB, NAMESPACE, "exit-" + code);
      Wait.until("the failure is counted", () -> job.get().at("/status/failed").asInt(0) == 1);
      assertThat(Manifests.hasCondition(job.get(), "FailureTarget", "True"))
          .as("gives up after exit %d", code)
          .isEqualTo(code != 4);
    }
  }

  @Test
  void theIndexedJobsPodsCheckEachClusterOnce() throws IOException {
    install("overlays/sharded");
    // The pods run one after another here, so a folder can stand in for PostgreSQL.
    String state = "stringData: {state: '" + Scratch.folder("state") + "'}";
    plane.create(Manifests.object(Kind.SECRET, NAMESPACE, "hcp-reconciler", state));
    int shards = startJob("sharded").at("/spec/completions").asInt();

    List<String> checked = new ArrayList<>();
    for (JsonNode shard : awaitPods("sharded", shards)) {
      PodProcess pod = process(shard);
      pod.run().expectExit(0);
      assertThat(report(pod).at("/run/shard").asString()).endsWith("/" + shards);
      report(pod).path("clusters").forEach(cluster -> checked.add(cluster.path("id").asString()));
    }

    assertThat(checked)
        .doesNotHaveDuplicates()
        .hasSize(plane.list(Kind.HOSTED_CLUSTER, "").size() + 1);
  }

  /** Its kubeconfig names a port where nothing listens, so only the Service's name reaches it. */
  private static void installPrivateCluster() throws IOException {
    ControlPlane guest = Scenarios.guest();
    guest.addServerNames(PRIVATE_GUEST);
    hosts = Files.writeString(Scratch.folder("dns").resolve("hosts"), "127.0.0.1 " + PRIVATE_GUEST);
    Hosted hosted =
        new Hosted("clusters", "private")
            .with("spec: {platform: {type: AWS, aws: {endpointAccess: Private}}}")
            .guestKubeconfig(
                guest
                    .administrator("private")
                    .at(URI.create("https://127.0.0.1:" + Scratch.freePort()))
                    .text())
            .install();
    plane.create(
        Manifests.object(
            Kind.SERVICE,
            hosted.controlPlaneNamespace(),
            "kube-apiserver",
            "spec: {ports: [{port: " + guest.url().getPort() + "}]}"));
  }

  private static ObjectNode install(String mode) {
    return install(plane, mode);
  }

  /** Applies a mode as a user would, and returns its pod template. */
  private static ObjectNode install(ControlPlane target, String mode) {
    target.kubectl("apply", "-k", "jobs/" + mode).expectExit(0);
    return target
        .get(CRON_JOB, NAMESPACE, "hcp-reconciler")
        .withObject("/spec/jobTemplate/spec/template");
  }

  private static PodProcess process(JsonNode pod) throws IOException {
    return new PodProcess(plane, pod).javaOption("-Djdk.net.hosts.file=" + hosts);
  }

  private static JsonNode report(PodProcess pod) {
    return Manifests.JSON.readTree(pod.path(REPORT));
  }

  private static JsonNode startJob(String name) {
    return plane
        .kubectl("-n", NAMESPACE, "create", "job", name, "--from=cronjob/hcp-reconciler", "-o=json")
        .expectExit(0)
        .json();
  }

  private static List<ObjectNode> awaitPods(String job, int count) {
    Supplier<List<ObjectNode>> pods = () -> plane.list(Kind.POD, NAMESPACE, "job-name=" + job);
    jobController.awaitWhileAlive(job + " has its pods", () -> pods.get().size() == count);
    return pods.get();
  }

  private static boolean may(String verb, String group, String resource, String name) {
    String review =
        """
        apiVersion: authorization.k8s.io/v1
        kind: SubjectAccessReview
        spec:
          user: %s
          resourceAttributes: {verb: %s, group: '%s', resource: %s, name: '%s'}
        """
            .formatted(USER, verb, group, resource, name);
    return plane.create(review).get(0).at("/status/allowed").asBoolean();
  }
}
