package io.hcpreconciler.runners;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.Child;
import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.Component;
import io.hcpreconciler.harness.Conda;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.PodState;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Scratch;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Real ansible-playbook runs, with the collection as ansible-galaxy installs it from git. */
@RealCluster
class AnsibleIT {
  private static final Pattern RECAP = Pattern.compile("localhost +: ok=\\d+ +changed=(\\d+)");
  private static final String FROM = "4.17.9";
  private static final String TO = "4.17.12";
  private static final String TARGET = "registry.invalid/ocp-release:" + TO + "-x86_64";

  private static Cli shell;
  private static Path installed;
  private static ControlPlane plane;

  @BeforeAll
  static void buildAndInstall() throws IOException {
    Planes.warmUp(Planes.Role.MANAGEMENT, Planes.Role.GUEST);
    Path collections = Scratch.folder("collections");
    Path ansible = Programs.ANSIBLE.program("ansible").getParent();
    shell =
        Cli.fresh()
            .env(
                "PATH",
                String.join(
                    File.pathSeparator,
                    ansible.toString(),
                    Cli.PROJECT.resolve("bin").toString(),
                    System.getenv("PATH")))
            .env("ANSIBLE_COLLECTIONS_PATH", collections.toString())
            .env("HCP_RECONCILER_SETTLE", "0s")
            .env("ANSIBLE_PIPELINING", "true");
    // A repository of the working tree, which may have changes that are not committed.
    Path repository = Scratch.folder("repository");
    String commit =
        "cp -R ansible \"$1\" && cd \"$1\" && git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm test";
    Child.run(List.of("sh", "-c", commit, "sh", repository.toString())).expectExit(0);
    run(
            shell,
            "ansible-galaxy",
            "collection",
            "install",
            "--offline",
            "git+file://" + repository + "#/ansible")
        .expectExit(0);
    installed = collections.resolve("ansible_collections/hcpreconciler/fleet");
    plane = Scenarios.management();
    Scenarios.supportReleases();
    shell = shell.env("K8S_AUTH_KUBECONFIG", plane.kubeconfig().toString());
  }

  @Test
  void ansibleLintPasses() throws IOException {
    // It writes a cache into the folder that it checks.
    Path copy = Scratch.folder("lint");
    Child.run(List.of("cp", "-R", "ansible/.", copy.toString())).expectExit(0);
    Cli inCopy =
        Cli.in(copy)
            .env(
                "PATH",
                Programs.ANSIBLE.program("ansible").getParent()
                    + File.pathSeparator
                    + System.getenv("PATH"))
            .env("ANSIBLE_COLLECTIONS_PATH", installed.resolve("../../..").normalize().toString());

    assertThat(run(inCopy, "ansible-lint", "--nocolor").expectExit(0).stderr())
        .contains("Passed: 0 failure(s), 0 warning(s)");
  }

  @Test
  void theModulesAreDocumentedAndTheRoleCarriesTheSameManifestsAsJobs() throws IOException {
    JsonNode pages =
        run(
                shell,
                "ansible-doc",
                "--json",
                "hcpreconciler.fleet.plan_info",
                "hcpreconciler.fleet.apply",
                "hcpreconciler.fleet.simulate_info",
                "hcpreconciler.fleet.fix")
            .expectExit(0)
            .json();

    assertThat(pages)
        .hasSize(4)
        .allMatch(
            page -> page.at("/doc/options").has("fail_on") && page.path("return").has("findings"));
    for (String folder : List.of("jobs/base", "jobs/components")) {
      Child.run(List.of("diff", "-r", folder, installed + "/roles/cronjob/files/" + folder))
          .expectExit(0);
    }
  }

  @Test
  void recoveryChangesNothingInCheckModeThenCuresThenChangesNothing() {
    Hosted shop = new Hosted("clusters", "shop").withBudgets().install().reboot();
    long mark = plane.auditMark();

    Result check =
        play("hcpreconciler.fleet.recover", "--check", "--diff", "-e", "hcp_wait_minutes=0");
    assertThat(changed(check)).isOne();
    assertThat(check.stdout())
        .containsPattern("-Pod clusters-shop/openshift-apiserver-\\S+ \\(deleted\\)");
    assertThat(plane.audit(mark)).noneMatch(AuditEntry::persisted);

    Result first = play("hcpreconciler.fleet.recover");
    assertThat(changed(first)).isOne();
    assertThat(first.stdout()).contains("cured: ").doesNotContain("error clusters/shop");
    shop.awaitHealthy();

    mark = plane.auditMark();
    assertThat(changed(play("hcpreconciler.fleet.recover", "-e", "hcp_wait_minutes=0"))).isZero();
    assertThat(plane.audit(mark)).noneMatch(AuditEntry::persisted);
  }

  @Test
  void recoveryFailsWhileAClusterIsNotBackThoughNothingIsStuckYet() {
    Hosted blog = new Hosted("clusters", "blog").install();
    blog.stick(Component.OPENSHIFT_APISERVER, PodState.IMAGE_MISSING, Duration.ofSeconds(5));

    Result late =
        play("hcpreconciler.fleet.recover", "-e", "hcp_wait_minutes=0 hcp_settle_seconds=2");

    blog.pods(Component.OPENSHIFT_APISERVER).forEach(plane::delete);
    blog.awaitHealthy();
    assertThat(late.expectExit(2).stdout())
        .contains("not back clusters/blog: 0 of 1 openshift-apiserver pods are Ready");
  }

  @Test
  void theDiffOfAnAllowedPatchShowsEachFieldBeforeAndAfter() {
    ControlPlane standalone = Scenarios.zoneUnsupported();

    Result check =
        run(
            shell,
            "ansible",
            "localhost",
            "--check",
            "--diff",
            "-m",
            "hcpreconciler.fleet.apply",
            "-a",
            "allow=topology kubeconfig=" + standalone.kubeconfig());

    assertThat(check.expectExit(0).stdout())
        .contains("CHANGED", "-  /spec/replicas: 1\n+  /spec/replicas: 3");
    assertThat(standalone.audit()).noneMatch(AuditEntry::persisted);
  }

  @Test
  void theAuditShowsFindingsAndWritesOnlyItsReport() {
    Scenarios.balanced("clusters", "balanced");
    long mark = plane.auditMark();

    Result audit =
        play(
            "hcpreconciler.fleet.audit",
            "-e",
            "{hcp_out: " + shell.workingDirectory() + "/out, hcp_formats: [html]}");

    assertThat(changed(audit)).isZero();
    assertThat(audit.stdout()).contains("error clusters/balanced publishing/unsupported-strategy");
    assertThat(shell.workingDirectory().resolve("out/report.html")).isNotEmptyFile();
    assertThat(plane.audit(mark)).isNotEmpty().noneMatch(AuditEntry::isWrite);
  }

  @Test
  void preflightFailsOnErrorsUntilItMayFixThem() throws IOException {
    Path folder = Scratch.folder("manifests");
    Path original = Path.of("examples/fleet/balanced/hostedcluster.yaml");
    Path manifest = Files.copy(original, folder.resolve("cluster.yaml"));
    String variables = "{hcp_fix: true, hcp_paths: [" + folder + "]}";

    Result check = play("hcpreconciler.fleet.preflight", "--check", "--diff", "-e", variables);
    assertThat(check.expectExit(2).stdout())
        .contains("findings remain (errors: 2")
        .containsPattern("\\+ +type: Route");
    assertThat(manifest).hasSameTextualContentAs(original);

    assertThat(changed(play("hcpreconciler.fleet.preflight", "-e", variables))).isOne();
    assertThat(changed(play("hcpreconciler.fleet.preflight", "-e", variables))).isZero();
  }

  @Test
  void aReportsPatchIsMadeInACheckoutOnce() throws IOException {
    InProcess planner = new InProcess();
    planner.plan("--from", "examples/fleet").expectExit(0);
    Path manifest =
        Files.copy(
            Path.of("examples/fleet/pinned/guest/ingress.yaml"),
            Scratch.folder("checkout").resolve("pinned.yaml"));
    String[] task = {
      "localhost",
      "-m",
      "hcpreconciler.fleet.fix",
      "-a",
      "clusters=clusters/pinned report=%s paths=%s".formatted(planner.out(), manifest.getParent())
    };

    assertThat(run(shell, "ansible", task).expectExit(0).stdout()).contains("CHANGED");
    assertThat(manifest).content().contains("nodePlacement: {}");
    assertThat(run(shell, "ansible", task).expectExit(0).stdout()).contains("SUCCESS");
  }

  @Test
  void aDrainAndANewClusterAreSimulatedFirst() throws IOException {
    Hosted solo = new Hosted("clusters", "solo").install();
    String node = solo.pods(Component.ETCD).get(0).at("/spec/nodeName").asString();
    Path manifest =
        Files.writeString(
            Scratch.folder("manifests").resolve("new.json"),
            new Hosted("clusters", "new")
                .with(
                    "spec: {etcd: {managed: {storage: {persistentVolume: {storageClassName: gone}}}}}")
                .manifest()
                .toString());

    assertThat(
            play("hcpreconciler.fleet.before_drain", "-e", "hcp_nodes=" + node)
                .expectExit(2)
                .stdout())
        .contains(
            "error clusters/solo maintenance/outage",
            "the verdict is unsafe; first: ",
            "Agree on downtime");
    assertThat(
            play("hcpreconciler.fleet.before_drain", "-e", "hcp_roll=true").expectExit(2).stdout())
        .contains("hcp_result.simulation.order", "the verdict is unsafe");
    String task = "localhost -m hcpreconciler.fleet.simulate_info -a drain=" + node;
    assertThat(run(shell, "ansible", task.split(" ")).expectExit(2).stdout())
        .contains("the verdict is unsafe");
    assertThat(
            play("hcpreconciler.fleet.before_drain", "-e", "hcp_fail_on=none hcp_nodes=" + node)
                .expectExit(0)
                .stdout())
        .contains("error clusters/solo maintenance/outage");
    assertThat(
            play("hcpreconciler.fleet.preflight", "-e", "hcp_add=true hcp_paths=" + manifest)
                .expectExit(2)
                .stdout())
        .contains("error clusters/new maintenance/storage-class-missing", "the verdict is unsafe");
    Files.writeString(manifest, solo.version("4.16.1").manifest().toString());
    assertThat(
            play("hcpreconciler.fleet.preflight", "-e", "hcp_change=true hcp_paths=" + manifest)
                .expectExit(2)
                .stdout())
        .contains("error clusters/solo maintenance/", "the verdict is unsafe");
  }

  @Test
  void aWaveUpgradesControlPlanesAndThenPoolsAndStopsAtTheFirstThatDoesNotGetThere() {
    for (String name : List.of("a-owned", "a-spared", "b-refused", "c", "d", "e")) {
      Hosted hosted = new Hosted("waves", name).version(name.equals("b-refused") ? "4.18.1" : FROM);
      hosted.with("metadata: {labels: {wave: one}}").install();
    }
    plane.patch(
        plane.get(Kind.NODE_POOL, "waves", "a-owned"),
        "metadata: {labels: {kustomize.toolkit.fluxcd.io/name: fleet}}");
    plane.patch(
        plane.get(Kind.HOSTED_CLUSTER, "waves", "a-spared"),
        "metadata: {annotations: {hcp-reconciler.io/hands-off: 'true'}}");
    String wave = "hcpreconciler.fleet.upgrade_wave";
    String variables =
        "hcp_release=%s hcp_label_selectors=wave=one hcp_kubectl=%s hcp_control_plane_seconds="
            .formatted(TO, Conda.KUBERNETES.program("kubectl"));
    long mark = plane.auditMark();

    Result check = play(wave, "--check", "--diff", "-e", variables + "60");
    assertThat(changed(check)).isOne();
    assertThat(check.stdout())
        .contains(
            "+NodePool waves/c: " + TARGET,
            "a GitOps tool owns NodePool waves/a-owned",
            "HostedCluster waves/a-spared is opted out",
            "\"waves/b-refused\": \"refused: ");
    assertThat(plane.audit(mark)).noneMatch(AuditEntry::isWrite);

    try (Child run = start(wave, "-e", variables + "60 hcp_pool_seconds=60")) {
      run.awaitWhileAlive("c has the release", () -> upgraded(Kind.HOSTED_CLUSTER).contains("c"));
      assertThat(upgraded(Kind.NODE_POOL)).isEmpty();
      complete("c");
      run.awaitWhileAlive("its pool has it", () -> upgraded(Kind.NODE_POOL).contains("c"));
      plane.patchStatus(plane.get(Kind.NODE_POOL, "waves", "c"), "version: " + TO);
      assertThat(changed(run.await(Duration.ofMinutes(5)))).isOne();
    }
    assertThat(upgraded(Kind.HOSTED_CLUSTER)).containsExactly("c");

    assertThat(play(wave, "-e", variables + "0 hcp_wave_size=2").expectExit(2).stdout())
        .contains("HostedCluster waves/d did not get to " + TO);
    assertThat(upgraded(Kind.HOSTED_CLUSTER)).containsExactly("c", "d", "e");
    assertThat(upgraded(Kind.NODE_POOL)).containsExactly("c");
    for (Kind kind : List.of(Kind.HOSTED_CLUSTER, Kind.NODE_POOL)) {
      plane.list(kind, "waves").forEach(plane::delete);
    }
  }

  @Test
  void aWaveLeavesAClusterWhoseReleaseChangesWhileItIsSimulated() throws IOException {
    new Hosted("raced", "a").version(FROM).install();
    Path kubectl = Conda.KUBERNETES.program("kubectl");
    Path meddler =
        Files.writeString(
            Scratch.folder("bin").resolve("simulate-and-change"),
            """
            #!/bin/sh
            hcp-reconciler "$@"
            %s --kubeconfig %s -n raced patch hostedcluster a --type merge \\
              -p '{"spec": {"release": {"image": "registry.invalid/other:%s"}}}' >&2
            """
                .formatted(kubectl, plane.kubeconfig(), FROM));
    Files.setPosixFilePermissions(meddler, PosixFilePermissions.fromString("rwx------"));
    String options =
        "release=%s clusters=raced/a kubectl=%s executable=%s".formatted(TO, kubectl, meddler);

    Result raced =
        run(shell, "ansible", "localhost", "-m", "hcpreconciler.fleet.upgrade", "-a", options);

    assertThat(raced.expectExit(2).stdout()).contains("the patch of HostedCluster raced/a failed");
    ObjectNode cluster = plane.get(Kind.HOSTED_CLUSTER, "raced", "a");
    assertThat(cluster.at("/spec/release/image").asString()).contains("/other:");
    plane.delete(cluster);
  }

  private static List<String> upgraded(Kind kind) {
    return plane.list(kind, "waves").stream()
        .filter(each -> each.at("/spec/release/image").asString().equals(TARGET))
        .map(each -> each.at("/metadata/name").asString())
        .toList();
  }

  /** As HyperShift does once the control plane has rolled out. */
  private static void complete(String name) {
    ObjectNode cluster = plane.get(Kind.HOSTED_CLUSTER, "waves", name);
    for (String at : List.of("/status/version/desired", "/status/version/history/0")) {
      ((ObjectNode) cluster.at(at)).put("version", TO).put("image", TARGET);
    }
    plane.replaceStatus(cluster);
  }

  private static Child start(String... arguments) {
    return shell.startProgram(Programs.ANSIBLE.program("ansible-playbook"), arguments);
  }

  @Test
  void textInAReportIsNeverRenderedAsATemplate() throws IOException {
    Path folder = Scratch.folder("manifests");
    Files.copy(Path.of("examples/fleet/balanced/hostedcluster.yaml"), folder.resolve("good.yaml"));
    Files.writeString(folder.resolve("{{ 6 * 7 }}.yaml"), "kind: HostedCluster\nspec: [");

    Result preflight = play("hcpreconciler.fleet.preflight", "-e", "hcp_paths=" + folder);

    assertThat(preflight.expectExit(2).stdout())
        .contains("{{ 6 * 7 }}.yaml", "could not be read")
        .doesNotContain("/42.yaml");
  }

  @Test
  void anEmptyListOfClustersIsRefusedAndDoesNotMeanAll() {
    Result refused =
        play("hcpreconciler.fleet.recover", "-e", "{hcp_clusters: [], hcp_wait_minutes: 0}");

    assertThat(refused.expectExit(2).stdout()).contains("clusters is empty");
  }

  @Test
  void theRoleChangesNothingInCheckModeThenInstallsThenChangesNothing() throws IOException {
    String playbook =
        Files.writeString(
                Scratch.folder("playbook").resolve("install.yml"),
                """
                - hosts: localhost
                  gather_facts: false
                  roles:
                  - role: hcpreconciler.fleet.cronjob
                    cronjob_kubectl: %s
                    cronjob_image: registry.example.com/hcp-reconciler:0.2.0
                    cronjob_namespace: ops
                    cronjob_components: [recovery, no-secrets, fs-group]
                    cronjob_schedule: "*/7 * * * *"
                    cronjob_config: {settings: {fail-on: error}}
                """
                    .formatted(Conda.KUBERNETES.program("kubectl")))
            .toString();

    assertThat(changed(play(playbook, "--check", "--diff"))).isOne();
    assertThat(plane.find(Kind.NAMESPACE, "", "ops")).isEmpty();
    assertThat(changed(play(playbook))).isOne();
    assertThat(changed(play(playbook))).isZero();

    assertThat(
            plane
                .get(new Kind("batch/v1", "CronJob"), "ops", "hcp-reconciler")
                .get("spec")
                .toString())
        .contains(
            "*/7 * * * *",
            "registry.example.com/hcp-reconciler:0.2.0",
            "\"apply\"",
            "--guests=none",
            "fsGroup");
    assertThat(
            plane.get(Kind.CONFIG_MAP, "ops", "hcp-reconciler").at("/data/config.yaml").asString())
        .contains("apiVersion: hcp-reconciler/v1", "fail-on: error");
    plane
        .kubectl("auth", "can-i", "list", "nodes", "--as=system:serviceaccount:ops:hcp-reconciler")
        .expectExit(0);
  }

  private static Result play(String... arguments) {
    return run(shell, "ansible-playbook", arguments);
  }

  private static Result run(Cli cli, String program, String... arguments) {
    return cli.startProgram(Programs.ANSIBLE.program(program), arguments)
        .await(Duration.ofMinutes(5));
  }

  private static int changed(Result play) {
    Matcher recap = RECAP.matcher(play.expectExit(0).stdout());
    assertThat(recap.find()).as("%s has a recap", play).isTrue();
    return Integer.parseInt(recap.group(1));
  }
}
