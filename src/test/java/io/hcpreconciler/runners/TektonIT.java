package io.hcpreconciler.runners;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
        simulate("upgrade", "4.17.12", "cluster", "clusters/healthy,clusters/balanced");
    TaskRun roll = simulate("roll", "kubernetes.io/hostname");

    assertThat(upgrade.results())
        .doesNotContainEntry("exit-code", "0")
        .containsEntry("clusters", "2")
        .containsEntry("can-go", "clusters/healthy");
    assertThat(roll.results()).containsEntry("verdict", "unsafe").containsEntry("can-go", "");
    assertThat(plane.audit(mark)).noneMatch(entry -> entry.isWrite() || entry.code() == 403);
  }

  /** Takes names and values in turn. */
  private static TaskRun simulate(String... params) throws IOException {
    ObjectNode run =
        Manifests.parse(
            """
            spec:
              taskRunTemplate: {serviceAccountName: hcp-reconciler-plan}
              workspaces: [{name: report, emptyDir: {}}]
              pipelineSpec:
                workspaces: [{name: report}, {name: settings, optional: true}]
                tasks:
                - name: simulate
                  taskRef: {name: hcp-reconciler-simulate}
                  workspaces: [{name: report, workspace: report}, {name: settings, workspace: settings}]
            """);
    for (int i = 0; i < params.length; i += 2) {
      run.withArray("/spec/pipelineSpec/tasks/0/params")
          .addObject()
          .put("name", params[i])
          .put("value", params[i + 1]);
    }
    return new PipelineRun(plane, run).start().get(0);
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

  @Test
  void theTriggerLetsOnlyAClustersNameThrough() {
    Matcher pattern =
        Pattern.compile("body.cluster.matches\\('(.*)'\\)")
            .matcher(trigger().at("/spec/interceptors/0/params/0/value").asString());
    assertThat(pattern.find()).isTrue();

    assertThat(List.of("clusters/shop.eu-1", "", "a/b,c/d", "a/b\"}", "$(params.rule)/b"))
        .filteredOn(Pattern.compile(pattern.group(1)).asPredicate())
        .containsExactly("clusters/shop.eu-1");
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

  private static JsonNode trigger() {
    return plane.get(
        new Kind("triggers.tekton.dev/v1beta1", "Trigger"),
        PodProcess.NAMESPACE,
        "hcp-reconciler-recover");
  }

  private static ObjectNode triggered(String cluster) {
    String template = trigger().at("/spec/template/spec/resourcetemplates/0").toString();
    ObjectNode run = Manifests.parse(template.replace("$(tt.params.cluster)", cluster));
    run.withObject("/metadata").put("namespace", PodProcess.NAMESPACE);
    return run;
  }

  private static Path balancedManifestIn(Path folder) throws IOException {
    return Files.copy(
        Path.of("examples/fleet/balanced/hostedcluster.yaml"),
        Files.createDirectories(folder).resolve("cluster.yaml"));
  }
}
