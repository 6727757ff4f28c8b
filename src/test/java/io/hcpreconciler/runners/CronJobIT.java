package io.hcpreconciler.runners;

import static io.hcpreconciler.runners.PodProcess.NAMESPACE;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.hcpreconciler.apply.ResultConfigMap;
import io.hcpreconciler.config.Shard;
import io.hcpreconciler.harness.Alertmanager;
import io.hcpreconciler.harness.Api;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.Child;
import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.Conda;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Crds;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Monitoring;
import io.hcpreconciler.harness.Pki;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Scratch;
import io.hcpreconciler.harness.Wait;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.Login;
import io.hcpreconciler.snapshot.Input;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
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
  private static final String RESULT = "hcp-reconciler-result";
  private static final String[] SERVICES =
      Stream.of("private", "named", "expired")
          .map(name -> "kube-apiserver.clusters-" + name + ".svc")
          .toArray(String[]::new);

  private static ControlPlane plane;
  private static Child jobController;
  private static Path hosts;

  @BeforeAll
  static void startFleet() throws IOException {
    Scenarios.healthy("clusters", "healthy");
    Scenarios.balanced("clusters", "balanced");
    plane = Planes.management();
    installPrivateCluster();
    jobController = controller("job");
    install("base");
  }

  @AfterEach
  void removeSecret() {
    plane.find(Kind.SECRET, NAMESPACE, NAMESPACE).ifPresent(plane::delete);
  }

  private static void giveSecret(String key, String value) {
    plane.create(
        Manifests.object(
            Kind.SECRET, NAMESPACE, NAMESPACE, "stringData: {%s: '%s'}".formatted(key, value)));
  }

  private static Child controller(String name) {
    return Child.start(
        List.of(
            Conda.KUBERNETES.program("kube-controller-manager").toString(),
            "--kubeconfig=" + plane.administrator("harness").file(),
            "--controllers=" + name,
            "--secure-port=0",
            "--leader-elect=false"));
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
    JsonNode schedule = plane.get(CRON_JOB, NAMESPACE, NAMESPACE).path("spec");
    assertThat(schedule.path("schedule").asString()).isEqualTo("*/2 * * * *");
    assertThat(schedule.path("concurrencyPolicy").asString()).isEqualTo("Allow");
    assertThat(schedule.at("/jobTemplate/spec/activeDeadlineSeconds").asInt()).isBetween(600, 900);

    pod.withObject("/spec/containers/0").remove("securityContext");
    assertThat(PodProcess.admission(plane, pod).body()).contains("violates PodSecurity");
  }

  @Test
  void theGuidesOverlayGivesTheJobsAlertsAndMetricsTheirWay() throws IOException {
    Kind monitor = new Kind("monitoring.coreos.com/v1", "ServiceMonitor");
    Crds.install(plane, monitor);
    Crds.install(plane, new Kind(monitor.apiVersion(), "PrometheusRule"));
    Path overlay = Manual.overlay("components/monitoring", "docs/guide/alerts.md");

    plane
        .kubectl("apply", "--validate=strict", "--warnings-as-errors", "-k", overlay.toString())
        .expectExit(0);

    String name = "hcp-reconciler-metrics";
    JsonNode service = plane.get(Kind.SERVICE, NAMESPACE, name);
    JsonNode gateway = plane.get(Kind.DEPLOYMENT, NAMESPACE, name).at("/spec/template");
    JsonNode scrape = plane.get(monitor, NAMESPACE, name).path("spec");
    assertThat(PodProcess.admission(plane, gateway)).matches(Api.Response::ok);
    assertThat(service.at("/spec/selector")).isEqualTo(gateway.at("/metadata/labels"));
    assertThat(scrape.at("/selector/matchLabels")).isEqualTo(service.at("/metadata/labels"));
    assertThat(scrape.at("/endpoints/0/port")).isEqualTo(service.at("/spec/ports/0/name"));
    JsonNode pod = plane.get(CRON_JOB, NAMESPACE, NAMESPACE).at("/spec/jobTemplate/spec/template");
    ObjectNode address =
        (ObjectNode)
            PodProcess.named(pod.at("/spec/containers/0/env"), "HCP_RECONCILER_PUSHGATEWAY");
    assertThat(address.path("value").asString())
        .isEqualTo("http://" + name + ":" + service.at("/spec/ports/0/port"));

    try (Alertmanager alertmanager = new Alertmanager();
        Monitoring pushgateway = Monitoring.pushgateway()) {
      address.put("value", pushgateway.url());
      giveSecret("alertmanager", alertmanager.url());

      process(pod).run().expectExit(0);

      assertThat(alertmanager.active().findValuesAsString("target_cluster"))
          .contains("clusters/balanced");
      assertThat(pushgateway.get("/metrics"))
          .contains("hcp_reconciler_last_success_timestamp_seconds", "clusters/balanced");
    } finally {
      plane.delete(plane.get(Kind.DEPLOYMENT, NAMESPACE, name));
    }
  }

  @Test
  void theAuditMayReadEveryKindThatTheRulesUseAndNothingMoreEvenAfterAWiderMode() {
    install("overlays/remediation");
    install("base");

    for (Input input : EnumSet.complementOf(EnumSet.of(Input.CONNECTION, Input.DNS_ANSWERS))) {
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
    assertThat(may("get", "", "pods/log", "")).isTrue();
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
        .allMatch(entry -> entry.user().equals(USER) && entry.code() != 403)
        .filteredOn(AuditEntry::isWrite)
        .map(AuditEntry::name)
        .containsExactly(RESULT);
    assertThat(documented("describe configmap").stdout())
        .contains("with exit code 0", audit.stdout());
  }

  @Test
  void aRunThatFailsReplacesTheResultOfAnySplit() throws IOException {
    ObjectNode pod = install("base");
    plane.patch(result(), "data: {result-0-of-2: all is well, note: mine}");
    pod.withArray("/spec/containers/0/args").add("--cluster=no/such");

    process(pod).run().expectExit(2);

    install("base");
    assertThat(result().path("data").propertyNames()).containsOnly("result", "note");
    assertThat(result().at("/data/result").asString())
        .contains("with exit code 2", "there is no cluster 'no/such'");
    plane.patch(result(), "data: {note: null}");
  }

  @Test
  void hugeReportsOfSeveralShardsFitAndKeepTheirStartAndEnd() throws ApiException {
    Login login = Login.find(plane.kubeconfig(), null, Map.of());
    String report = "the worst\n" + "\u754c\u754c\u754c\n".repeat(200_000) + "the totals\n";

    for (int index = 0; index < 3; index++) {
      new ResultConfigMap(login, NAMESPACE, RESULT, new Shard(index, 3))
          .publish(Instant.EPOCH, 0, report, report);
    }

    assertThat(result().path("data"))
        .hasSize(3)
        .allMatch(
            text ->
                text.asString().matches("(?s).*the worst.*left out.*the totals\n")
                    && !text.asString().contains("\ufffd"));
  }

  @Test
  void aGuestWithAnUntrustedExternalCertificateIsReadAtItsService() throws IOException {
    JsonNode cluster = auditBehind("named", new Pki().serverContext());

    assertThat(cluster.path("status").asString()).isEqualTo("clean");
    assertThat(Planes.guest().audit()).anyMatch(entry -> entry.user().equals("named"));
  }

  @Test
  void anExpiredExternalCertificateStaysAFinding() throws IOException {
    JsonNode cluster = auditBehind("expired", Scenarios.guest().pki().expiredServerContext());

    assertThat(cluster.path("findings").toString())
        .contains("health/guest-unreachable", "has expired");
    assertThat(Planes.guest().audit()).anyMatch(entry -> entry.user().equals("expired"));
  }

  @Test
  void theDocumentedLogsAreThoseOfTheRetry() {
    install("base");
    plane.kubectl("-n", NAMESPACE, "delete", "jobs", "--all").expectExit(0);
    startJob("retried");
    ObjectNode first = awaitPods("retried", 1).get(0);
    fail(first, 4);
    List<String> pods = awaitPods("retried", 2).stream().map(Manifests::name).toList();

    // No kubelet serves logs here, so the last command is only shown.
    String shown =
        documented(
                "last=",
                "kubectl() { case $3 in logs) echo \"$@\" ;; *) command kubectl \"$@\" ;; esac; }\n",
                plane)
            .stdout();

    assertThat(shown)
        .containsAnyOf(pods.toArray(String[]::new))
        .doesNotContain(Manifests.name(first));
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
    assertThat(plane.audit(mark))
        .filteredOn(AuditEntry::persisted)
        .allMatch(entry -> entry.name().equals(RESULT));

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

    PodProcess remediation =
        new PodProcess(standalone, install(standalone, "overlays/remediation"));
    remediation.run().expectExit(0);

    Scenarios.awaitRouters(standalone, 2, 0);
    documented("hcp_job()", "", standalone);
    assertThat(runJob(standalone, "history", remediation).expectExit(0).stdout()).contains("apply");
    assertThat(runJob(standalone, "undo-7", remediation).expectExit(2).stderr()).contains("run 7");
    assertThat(standalone.audit()).noneMatch(entry -> entry.code() == 403);
  }

  @Test
  void theJobControllerRetriesOnlyWhatARetryCanMend() {
    install("base");
    List<Integer> codes = List.of(1, 2, 3, 4);
    codes.forEach(code -> startJob("exit-" + code));
    for (int code : codes) {
      fail(awaitPods("exit-" + code, 1).get(0), code);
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
  void aPodThatIsTerminatingForGoodHoldsUpNoLaterRun() {
    install("overlays/recovery");
    ObjectNode cronJob = plane.get(CRON_JOB, NAMESPACE, NAMESPACE);
    JsonNode stuck = startJob("stuck");
    String pod = Manifests.name(awaitPods("stuck", 1).get(0));
    String binding =
        "{\"metadata\": {\"name\": \"%s\"}, \"target\": {\"name\": \"dead\"}}".formatted(pod);
    String path = "/api/v1/namespaces/%s/pods/%s/binding".formatted(NAMESPACE, pod);
    assertThat(plane.request("POST", path, "application/json", binding)).matches(Api.Response::ok);
    plane.patch(stuck, "spec: {activeDeadlineSeconds: 1}");
    Wait.until(
        "the deadline has deleted the pod",
        () -> plane.get(JOB, NAMESPACE, "stuck").at("/status/terminating").asInt(0) == 1);
    // A run is due at once.
    plane.patch(cronJob, "spec: {concurrencyPolicy: Forbid, schedule: '* * * * *'}");
    plane.patchStatus(
        cronJob,
        "{lastScheduleTime: '%s', active: [{namespace: %s, name: stuck, uid: %s}]}"
            .formatted(Manifests.ago(Duration.ofMinutes(3)), NAMESPACE, stuck.at("/metadata/uid")));
    Supplier<Boolean> isScheduled =
        () ->
            plane.list(JOB, NAMESPACE).stream()
                .anyMatch(job -> Manifests.name(job).matches("hcp-reconciler-\\d+"));

    try (Child cron = controller("cronjob")) {
      cron.awaitWhileAlive(
          "Forbid has held a run back",
          () ->
              plane
                  .list(new Kind("v1", "Event"), NAMESPACE)
                  .toString()
                  .contains("JobAlreadyActive"));
      assertThat(isScheduled.get()).isFalse();

      plane.patch(
          cronJob, "spec: {concurrencyPolicy: " + cronJob.at("/spec/concurrencyPolicy") + "}");
      cron.awaitWhileAlive("the shipped policy starts it", isScheduled::get);
    }

    JsonNode unfinished = plane.get(JOB, NAMESPACE, "stuck");
    assertThat(Manifests.hasCondition(unfinished, "FailureTarget", "True")).isTrue();
    assertThat(Manifests.hasCondition(unfinished, "Failed", "True")).isFalse();
    plane.kubectl("-n", NAMESPACE, "delete", "jobs", "--all").expectExit(0);
    plane.kubectl("-n", NAMESPACE, "delete", "pods", "--all", "--force").expectExit(0);
  }

  @Test
  void theIndexedJobsPodsCheckEachClusterOnce() throws IOException {
    install("overlays/sharded");
    // The pods run one after another here, so a folder can stand in for PostgreSQL.
    giveSecret("state", Scratch.folder("state").toString());
    int shards = startJob("sharded").at("/spec/completions").asInt();

    List<String> checked = new ArrayList<>();
    for (JsonNode shard : awaitPods("sharded", shards)) {
      PodProcess pod = process(shard);
      pod.run().expectExit(0);
      assertThat(report(pod).at("/run/shard").asString()).endsWith("/" + shards);
      report(pod).path("clusters").forEach(cluster -> checked.add(cluster.path("id").asString()));
    }

    assertThat(result().path("data").propertyNames())
        .hasSize(shards)
        .allMatch(key -> key.endsWith("-of-" + shards));
    assertThat(checked)
        .doesNotHaveDuplicates()
        .hasSize(plane.list(Kind.HOSTED_CLUSTER, "").size() + 1);
  }

  /** Its kubeconfig names a port where nothing listens, so only the Service's name reaches it. */
  private static void installPrivateCluster() throws IOException {
    ControlPlane guest = Scenarios.guest();
    guest.addServerNames(SERVICES);
    hosts =
        Files.writeString(
            Scratch.folder("dns").resolve("hosts"), "127.0.0.1 " + String.join(" ", SERVICES));
    installAt(
        Scratch.freePort(),
        new Hosted("clusters", "private")
            .with("spec: {platform: {type: AWS, aws: {endpointAccess: Private}}}"));
  }

  private static Hosted installAt(int externalPort, Hosted hosted) {
    ControlPlane guest = Scenarios.guest();
    hosted
        .guestKubeconfig(
            guest
                .administrator(hosted.name())
                .at(URI.create("https://127.0.0.1:" + externalPort))
                .text())
        .install();
    plane.create(
        Manifests.object(
            Kind.SERVICE,
            hosted.controlPlaneNamespace(),
            "kube-apiserver",
            "spec: {ports: [{port: " + guest.url().getPort() + "}]}"));
    return hosted;
  }

  /** The report on a cluster whose external address shows this certificate. */
  private static JsonNode auditBehind(String name, SSLContext certificate) throws IOException {
    HttpsServer external =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    external.setHttpsConfigurator(new HttpsConfigurator(certificate));
    external.start();
    Hosted hosted = installAt(external.getAddress().getPort(), new Hosted("clusters", name));
    try {
      ObjectNode template = install("base");
      template.withArray("/spec/containers/0/args").add("--cluster=" + hosted.id());
      PodProcess pod = process(template);
      assertThat(pod.run().expectExit(0).stderr()).contains("read at its internal address");
      return report(pod).at("/clusters/0");
    } finally {
      external.stop(0);
      plane.delete(plane.get(Kind.HOSTED_CLUSTER, "clusters", name));
      plane.list(Kind.NODE_POOL, "clusters").stream()
          .filter(pool -> pool.at("/spec/clusterName").asString().equals(name))
          .forEach(plane::delete);
    }
  }

  private static void fail(ObjectNode pod, int code) {
    plane.patchStatus(
        pod,
        """
        phase: Failed
        containerStatuses:
        - {name: hcp-reconciler, image: any, imageID: any, ready: false, restartCount: 0, state: {terminated: {exitCode: %d}}}
        """
            .formatted(code));
  }

  private static ObjectNode result() {
    return plane.get(Kind.CONFIG_MAP, NAMESPACE, RESULT);
  }

  private static Result documented(String words) {
    return documented(words, "", plane);
  }

  /** Runs the block of the CronJob's guide or reference that has these words. */
  private static Result documented(String words, String before, ControlPlane target) {
    String block = Manual.block("sh", words, "docs/guide/cronjob.md", "docs/reference/cronjob.md");
    return Cli.fresh()
        .kubeconfig(target.administrator("harness").file())
        .env("PATH", Conda.KUBERNETES.program("kubectl").getParent() + ":" + System.getenv("PATH"))
        .startProgram(Path.of("/bin/sh"), "-ec", before + block)
        .await()
        .expectExit(0);
  }

  private static Result runJob(ControlPlane target, String job, PodProcess earlier)
      throws IOException {
    String volume = "/var/lib/hcp-reconciler";
    return new PodProcess(target, target.get(JOB, NAMESPACE, job).at("/spec/template"))
        .mount(volume, earlier.path(volume))
        .run();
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
    String[] parts = (resource + "/").split("/", -1);
    String review =
        """
        apiVersion: authorization.k8s.io/v1
        kind: SubjectAccessReview
        spec:
          user: %s
          resourceAttributes: {verb: %s, group: '%s', resource: %s, subresource: '%s', name: '%s'}
        """
            .formatted(USER, verb, group, parts[0], parts[1], name);
    return plane.create(review).get(0).at("/status/allowed").asBoolean();
  }
}
