package io.hcpreconciler.runners;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.hcpreconciler.harness.Alertmanager;
import io.hcpreconciler.harness.Api;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.Component;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.PodState;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.runners.PipelineRun.TaskRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The Tasks' own commands, under the shipped accounts. No Tekton controller runs. */
@RealCluster
class TektonIT {
  /** Text that a shell, or an option parser, would act on. */
  private static final String AWKWARD = "--it's \"$(touch ran)\" `touch ran`; touch ran #";

  private static ControlPlane plane;
  private static Hosted balanced;

  @BeforeAll
  static void install() throws IOException {
    Scenarios.healthy("clusters", "healthy");
    balanced = Scenarios.balanced("clusters", "balanced");
    plane = Planes.management();
    Scenarios.supportReleases();
    TektonCrds.install(plane);
    plane.kubectl("apply", "--validate=strict", "-k", "tekton").expectExit(0);
    plane.kubectl("apply", "--validate=strict", "-k", "tekton/trigger").expectExit(0);
  }

  @Test
  void everyRunPassesAStrictDryRunThatAMisspeltFieldFails() {
    plane
        .kubectl("create", "--dry-run=server", "--validate=strict", "-f", "tekton/examples")
        .expectExit(0);
    ObjectNode run = triggered("clusters/shop");
    assertThat(plane.dryRun(run)).matches(Api.Response::ok);

    run.withObject("/spec").putObject("pipelineReference");
    assertThat(plane.dryRun(run).body()).contains("unknown field");
  }

  @Test
  void preflightFixesTheManifestsWhateverTheirFolderIsCalled() throws IOException {
    PipelineRun run = example("preflight").param("path", AWKWARD);
    Path manifest = balancedManifestIn(run.workspace("source").resolve(AWKWARD));

    assertSucceeded(run.start(), "fix", "check");

    assertThat(run.results()).containsEntry("clusters", "1").containsEntry("errors", "0");
    assertThat(Files.readString(manifest)).containsOnlyOnce("LoadBalancer");
    assertThat(run.workspace("source").resolve("hcp-report/junit.xml")).isNotEmptyFile();
    assertThat(run.workspace("source").toFile().list()).containsOnly(AWKWARD, "hcp-report");
  }

  @Test
  void proposeMakesALivePlansPatchesInTheCheckout() throws IOException {
    PipelineRun run = example("propose").param("cluster", "clusters/balanced");
    Path manifest = run.workspace("source").resolve("clusters/balanced.json");
    Files.createDirectories(manifest.getParent());
    Files.writeString(manifest, balanced.manifest().toPrettyString());

    assertSucceeded(run.start(), "plan", "fix");

    assertThat(run.results()).containsEntry("changes", "1");
    assertThat(Files.readString(manifest)).containsOnlyOnce("LoadBalancer");
    assertThat(run.workspace("source").toFile().list()).containsOnly("clusters", "hcp-report");
  }

  @Test
  void preflightChecksNewClustersAndADrainAgainstTheLiveFleet() throws IOException {
    ObjectNode manifest = exampleManifest("preflight");
    manifest.withObject("/spec/taskRunTemplate").put("serviceAccountName", "hcp-reconciler-plan");
    String node =
        plane.list(Kind.POD, "clusters-healthy", "app=etcd").get(0).at("/spec/nodeName").asString();
    PipelineRun run = new PipelineRun(plane, manifest).param("add", "true").param("drain", node);
    Files.writeString(
        Files.createDirectories(run.workspace("source").resolve("clusters")).resolve("new.json"),
        new Hosted("clusters", "new")
            .with("spec: {etcd: {managementType: Unmanaged}}")
            .manifest()
            .toString());
    long mark = plane.auditMark();

    List<TaskRun> tasks = run.start();

    assertThat(tasks)
        .extracting(TaskRun::task, task -> task.process().exit())
        .containsExactly(tuple("fix", 0), tuple("check", 0), tuple("add", 0), tuple("drain", 1));
    assertThat(tasks.get(2).process().stdout()).contains("more the size of clusters/");
    assertThat(run.workspace("source").resolve("hcp-report/drain/report.json"))
        .content()
        .contains("maintenance/outage");
    assertThat(plane.audit(mark)).noneMatch(entry -> entry.isWrite() || entry.code() == 403);
  }

  @Test
  void preflightFailsAChangeThatDowngradesACluster() throws IOException {
    ObjectNode manifest = exampleManifest("preflight");
    manifest.withObject("/spec/taskRunTemplate").put("serviceAccountName", "hcp-reconciler-plan");
    PipelineRun run = new PipelineRun(plane, manifest).param("change", "true");
    Files.writeString(
        Files.createDirectories(run.workspace("source").resolve("clusters")).resolve("old.json"),
        new Hosted("clusters", "healthy").version("4.16.1").manifest().toString());
    long mark = plane.auditMark();

    List<TaskRun> tasks = run.start();

    assertThat(tasks)
        .extracting(TaskRun::task, task -> task.process().exit())
        .containsExactly(tuple("fix", 0), tuple("check", 0), tuple("change", 1));
    assertThat(tasks.get(2).results()).containsEntry("verdict", "unsafe");
    assertThat(plane.audit(mark)).noneMatch(entry -> entry.persisted() || entry.code() == 403);
  }

  @Test
  void theSimulateTaskSaysWhichUpgradesCanGoAndWhetherARollIsSafe() throws IOException {
    long mark = plane.auditMark();

    TaskRun upgrade =
        runTask("simulate", "upgrade", "4.17.12", "cluster", "clusters/healthy,clusters/balanced");
    TaskRun roll = runTask("simulate", "roll", "kubernetes.io/hostname");

    assertThat(upgrade.results())
        .doesNotContainEntry("exit-code", "0")
        .containsEntry("clusters", "2")
        .containsEntry("can-go", "clusters/healthy");
    assertThat(roll.results()).containsEntry("verdict", "unsafe").containsEntry("can-go", "");
    assertThat(plane.audit(mark)).noneMatch(entry -> entry.isWrite() || entry.code() == 403);
  }

  /** Takes names and values in turn. */
  private static TaskRun runTask(String task, String... params) throws IOException {
    ObjectNode run =
        Manifests.parse(
            "{serviceAccountName: hcp-reconciler-plan, taskRef: {name: hcp-reconciler-%s}}"
                .formatted(task));
    for (int i = 0; i < params.length; i += 2) {
      run.withArray("/params").addObject().put("name", params[i]).put("value", params[i + 1]);
    }
    return PipelineRun.ofTask(plane, run);
  }

  @ParameterizedTest
  @ValueSource(strings = {"manifests", "another"})
  void aSecondBindingOfAClaimIsRefusedAsTektonCannotScheduleIt(String claim) throws IOException {
    ObjectNode run = exampleManifest("preflight");
    run.withArray("/spec/workspaces")
        .addObject()
        .put("name", "report")
        .putObject("persistentVolumeClaim")
        .put("claimName", claim);

    assertThatThrownBy(() -> new PipelineRun(plane, run)).hasMessageContaining("bound to a claim");
  }

  @ParameterizedTest
  @ValueSource(strings = {"audit", "preflight", "propose", "recover", "sharded"})
  void everyExampleNamesItsImageAndCanWriteToItsVolume(String name) throws IOException {
    JsonNode spec = exampleManifest(name).path("spec");

    assertThat(PodProcess.named(spec.path("params"), "image").path("value").asString())
        .contains("/hcp-reconciler:");
    assertThat(spec.at("/taskRunTemplate/podTemplate/securityContext/fsGroup").asInt())
        .isEqualTo(65532);
  }

  @Test
  void preflightAsADryRunShowsTheFixAndFailsWithItsResults() throws IOException {
    ObjectNode withReport = exampleManifest("preflight");
    withReport
        .withArray("/spec/workspaces")
        .addObject()
        .put("name", "report")
        .putObject("emptyDir");
    PipelineRun run = new PipelineRun(plane, withReport).param("dry-run", "true");
    Path manifest = balancedManifestIn(run.workspace("source").resolve("clusters"));

    List<TaskRun> tasks = run.start();

    assertThat(tasks.get(0).process().stdout()).containsPattern("\\+ +type: Route");
    assertThat(tasks.get(1).results()).containsEntry("exit-code", "1").containsEntry("errors", "2");
    assertThat(run.workspace("report").resolve("junit.xml")).isNotEmptyFile();
    assertThat(manifest)
        .hasSameTextualContentAs(Path.of("examples/fleet/balanced/hostedcluster.yaml"));
  }

  @Test
  void aBadParamStaysTextAndLeavesResultsThatDoNotReadAsClean() throws IOException {
    for (String param : List.of("cluster", "guests")) {
      PipelineRun run = example("audit").param(param, AWKWARD);

      List<TaskRun> tasks = run.start();

      assertThat(tasks).hasSize(1);
      assertThat(tasks.get(0).process().expectExit(2).stderr()).contains(AWKWARD);
      assertThat(tasks.get(0).results()).containsEntry("errors", "unknown");
      assertThat(run.workspace("report").resolve("ran")).doesNotExist();
    }
  }

  @Test
  void remediationAppliesNothingUnlessAskedAndThenJudgesThePlan() throws IOException {
    long mark = plane.auditMark();
    PipelineRun run = example("audit").param("cluster", "clusters/balanced");

    List<TaskRun> tasks = run.start();

    assertThat(tasks)
        .extracting(TaskRun::task, task -> task.process().exit())
        .containsExactly(tuple("plan", 0), tuple("judge", 1));
    assertThat(run.results()).containsEntry("errors", "2").doesNotContainKey("changes");
    assertThat(run.workspace("report").resolve("report.html")).isNotEmptyFile();
    assertThat(plane.audit(mark)).isNotEmpty().noneMatch(AuditEntry::isWrite);
  }

  @Test
  void theTriggersRunCuresTheNamedClusterAndKeepsThePlan() throws IOException {
    Hosted shop = new Hosted("clusters", "shop").withBudgets().install().reboot();
    long mark = plane.auditMark();
    PipelineRun run = new PipelineRun(plane, triggered(shop.id()));

    List<TaskRun> tasks = run.start();

    assertSucceeded(tasks, "plan", "apply", "judge");
    assertThat(tasks.get(0).results()).doesNotContainEntry("errors", "0");
    assertThat(run.results()).containsEntry("errors", "0");

    shop.awaitHealthy();
    assertThat(run.results()).containsEntry("clusters", "1").containsEntry("changes", "1");
    assertThat(run.workspace("report").resolve("report.json"))
        .content()
        .doesNotContain("\"cured\"");
    assertThat(run.workspace("report").resolve("applied/report.json"))
        .content()
        .contains("\"cured\"");
    assertThat(plane.audit(mark)).noneMatch(entry -> entry.code() == 403);
  }

  @Test
  void aWaitThatTimesOutFailsThePipelineAndRecoveryCuresOnceThePodIsStuck() throws IOException {
    Hosted blog = new Hosted("clusters", "blog").withBudgets().install();
    blog.stick(Component.OPENSHIFT_APISERVER, PodState.IMAGE_MISSING, Duration.ofSeconds(5));

    List<TaskRun> late = new PipelineRun(plane, triggered(blog.id())).param("wait", "1s").start();

    assertThat(late).map(task -> task.process().exit()).containsExactly(0, 0, 1);
    assertThat(late.get(2).process().stdout()).contains("not back clusters/blog");

    blog.reboot();
    PipelineRun run = example("recover").param("cluster", blog.id());

    assertSucceeded(run.start(), "apply");
    assertThat(run.results()).containsEntry("changes", "1").containsEntry("errors", "0");
    assertThat(run.workspace("report").resolve("applied/report.json"))
        .content()
        .contains("\"notBack\": []");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          recover | {cluster: clusters/shop.eu-1}   | clusters/shop.eu-1
          recover | {cluster: ""}                   |
          recover | {cluster: "a/b,c/d"}            |
          recover | {cluster: 'a/b"}'}              |
          recover | {cluster: $(params.rule)/b}     |
          recover | {alerts: [{status: firing, labels: {target_cluster: a/b}}]}                   |
          alert   | {alerts: [{status: firing, labels: {target_cluster: a/b}}]}                   | a/b
          alert   | {alerts: [{status: firing, labels: {target_cluster: mgmt-x7, hub: east}}]}    | mgmt-x7@east
          alert   | {alerts: [{status: firing, labels: {target_cluster: a/b, hub: "x/api:6443/y"}}]} | a/b@x/api:6443/y
          alert   | {alerts: [{status: resolved, labels: {target_cluster: a/b}}]}                 |
          alert   | {alerts: [{status: firing, labels: {hub: east}}]}                             |
          alert   | {alerts: [{status: firing, labels: {target_cluster: 'a/b"}'}}]}               |
          alert   | {alerts: [{status: firing, labels: {target_cluster: a/b, hub: $(params.x)}}]} |
          alert   | {alerts: [{status: resolved, labels: {target_cluster: a/b}}, {status: firing, labels: {target_cluster: a/c}}]} | a/c
          alert   | {cluster: a/b}                  |
          """)
  void aTriggerLetsOnlyAClustersNameThroughAndOnlyWithTheToken(
      String name, String body, String cluster) {
    Trigger trigger = new Trigger(plane, "hcp-reconciler-" + name);

    assertThat(trigger.post(Trigger.AUTHORIZATION, Manifests.parse(body)))
        .map(run -> PodProcess.named(run.at("/spec/params"), "cluster").path("value").asString())
        .isEqualTo(Optional.ofNullable(cluster));
    assertThat(trigger.post("", Manifests.parse(body))).isEmpty();
    assertThat(trigger.post("Bearer wrong", Manifests.parse(body))).isEmpty();
  }

  @Test
  void alertmanagersNotificationStartsAnExplanationOfThatClusterOnThatHubAlone()
      throws IOException {
    ObjectNode notification;
    try (Alertmanager alertmanager = new Alertmanager()) {
      String url = "stringData: {alertmanager: '" + alertmanager.url() + "'}";
      plane.create(Manifests.object(Kind.SECRET, PodProcess.NAMESPACE, "alerting", url));
      runTask("plan", "cluster", "clusters/balanced", "secret", "alerting").process().expectExit(0);
      notification = (ObjectNode) alertmanager.awaitNotifications(1).get(0);
    }
    long mark = plane.auditMark();

    TaskRun explained = explain(notification);
    notification.withObject("/alerts/0/labels").put("hub", "another");
    TaskRun elsewhere = explain(notification);

    assertThat(explained.process().expectExit(0).stdout())
        .contains("clusters/balanced", "publishing/unsupported-strategy");
    assertThat(explained.results()).containsEntry("health", "progressing");
    assertThat(elsewhere.process().expectExit(2).stderr()).contains("another");
    assertThat(plane.audit(mark)).noneMatch(entry -> entry.isWrite() || entry.code() == 403);
  }

  private static TaskRun explain(JsonNode notification) throws IOException {
    ObjectNode run =
        new Trigger(plane, "hcp-reconciler-alert")
            .post(Trigger.AUTHORIZATION, notification)
            .orElseThrow();
    assertThat(plane.dryRun(run)).matches(Api.Response::ok);
    return PipelineRun.ofTask(plane, run.get("spec"));
  }

  @Test
  void theMatrixChecksEachClusterOnceAndMergesTheShards() throws IOException {
    PipelineRun run = example("sharded");

    assertSucceeded(run.start(), "plan", "plan", "merge");

    int hostedAndManagement = plane.list(Kind.HOSTED_CLUSTER, "").size() + 1;
    assertThat(run.results())
        .containsEntry("clusters", String.valueOf(hostedAndManagement))
        .containsEntry("errors", "2")
        .containsEntry("incomplete", "0");
    assertThat(run.workspace("report").resolve("report.html")).content().contains("balanced");
  }

  private static void assertSucceeded(List<TaskRun> tasks, String... names) {
    tasks.forEach(task -> task.process().expectExit(0));
    assertThat(tasks).map(TaskRun::task).containsExactly(names);
  }

  private static PipelineRun example(String name) throws IOException {
    return new PipelineRun(plane, exampleManifest(name));
  }

  private static ObjectNode exampleManifest(String name) throws IOException {
    return Manifests.parse(Files.readString(Path.of("tekton/examples", name + ".yaml")));
  }

  private static ObjectNode triggered(String cluster) {
    return new Trigger(plane, "hcp-reconciler-recover")
        .post(Trigger.AUTHORIZATION, Manifests.JSON.createObjectNode().put("cluster", cluster))
        .orElseThrow();
  }

  private static Path balancedManifestIn(Path folder) throws IOException {
    return Files.copy(
        Path.of("examples/fleet/balanced/hostedcluster.yaml"),
        Files.createDirectories(folder).resolve("cluster.yaml"));
  }
}
