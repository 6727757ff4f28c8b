package io.hcpreconciler.source.live;

import static io.hcpreconciler.source.live.LogServer.TIME;
import static io.hcpreconciler.source.live.LogServer.reply;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.net.httpserver.HttpHandler;
import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.config.LiveSettings;
import io.hcpreconciler.config.Policy;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.Component;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.PodState;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Log;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.catalog.Catalog;
import io.hcpreconciler.snapshot.Cluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Logs, through a real API server from a stand-in for its kubelets. */
@RealCluster
class LogsIT {
  private static final String CRASHING = "oas-trust-anchor-generator";
  private static final Duration PATIENT = Duration.ofMinutes(2);

  private static ControlPlane plane;
  private static ControlPlane troubledGuest;
  private static LogServer kubelets;
  private static LogServer guestKubelets;

  @BeforeAll
  static void fleet() throws IOException {
    plane = Scenarios.management();
    troubledGuest = Scenarios.guest(Planes.secondGuest(), "worker-1", "worker-2");
    Scenarios.install(
        Stream.concat(
                Stream.of("healthy", "stuck", "full", "restarted", "idle-a", "idle-b")
                    .map(name -> new Hosted("c", name)),
                Stream.of(new Hosted("c", "dns").guest(troubledGuest)))
            .toList());
    new Hosted("c", "stuck").reboot();
    restartedLongAgo("full", "error: etcdserver: mvcc: database space exceeded");
    restartedLongAgo("restarted", "goodbye");
    for (String name : List.of("idle-a", "idle-b")) {
      plane.patchStatus(
          plane.get(Kind.HOSTED_CLUSTER, "c", name),
          "conditions: [{type: Available, status: 'False', reason: Waiting, message: waiting, lastTransitionTime: '%s'}]"
              .formatted(Instant.now().minus(Duration.ofHours(2))));
    }
    pod(plane, "hypershift", "operator", "host-a", PodState.READY);

    ObjectNode operator =
        troubledGuest.create(Manifests.object(Kind.CLUSTER_OPERATOR, "", "dns", "spec: {}"));
    ObjectNode status = Manifests.parse("conditions: []");
    status
        .withArray("/conditions")
        .add(Manifests.condition("Available", false, "Down", Duration.ofHours(1)));
    troubledGuest.patchStatus(operator, status);
    ObjectNode lost = OpenShift.worker("lost");
    lost.withObject("/status/conditions/0").put("status", "Unknown");
    troubledGuest.create(lost);
    pod(troubledGuest, "openshift-dns", "dns-a", "worker-1", PodState.CRASH_LOOP);
    pod(troubledGuest, "openshift-dns", "dns-lost", "lost", PodState.CRASH_LOOP);
    pod(troubledGuest, "shop", "tenant", "worker-1", PodState.CRASH_LOOP);
    kubelets = new LogServer(plane);
    guestKubelets = new LogServer(troubledGuest);
  }

  @AfterAll
  static void stop() {
    kubelets.close();
    guestKubelets.close();
  }

  @BeforeEach
  void reset() {
    kubelets.reset();
    guestKubelets.reset();
  }

  @Test
  void aHealthyClusterCostsNoLogAndNorDoesAnyWithLogsOffOrInASimulation() {
    long mark = plane.auditMark();

    cli().plan("--cluster=c/healthy", "--cluster=c/restarted").expectExit(0);
    cli().plan("--cluster=c/healthy", "--no-shortcuts").expectExit(0);
    cli().plan("--logs=none").expectExit(0);
    cli().run("simulate", "--drain=host-a", "--fail-on=none");

    assertThat(plane.audit(mark)).isNotEmpty().noneMatch(LogsIT::isLog);
    assertThat(guestKubelets.asked()).isEmpty();
  }

  @Test
  void shortcutsChangeNothingAboutWhichLogsAreRead() {
    for (String name : List.of("stuck", "full", "idle-a", "dns")) {
      assertThat(load(name).logs())
          .as(name)
          .isNotEmpty()
          .map(LogsIT::describe)
          .isEqualTo(
              with(plane.kubeconfig(), PATIENT, false, source -> load(source, name)).logs().stream()
                  .map(LogsIT::describe)
                  .toList());
    }
    assertThat(kubelets.asked())
        .allMatch(log -> log.contains("tailLines=") && log.contains("timestamps=true"))
        .noneMatch(log -> log.contains("limitBytes"));
  }

  @Test
  void theOperatorsLogIsReadOnceAndEachClusterGetsItsOwnLines() {
    kubelets.on(
        "hypershift/operator",
        reply(200, TIME + "idle-a failed\n" + (TIME + "idle-b failed\n").repeat(1_000)));

    List<Cluster> both =
        with(
            plane.kubeconfig(),
            PATIENT,
            true,
            source -> List.of(load(source, "idle-a"), load(source, "idle-b")));

    assertThat(logOf(both.get(0), "operator").lines()).containsExactly(TIME + "idle-a failed");
    assertThat(logOf(both.get(1), "operator").lines()).containsOnly(TIME + "idle-b failed");
    assertThat(kubelets.asked()).filteredOn(log -> log.startsWith("hypershift/")).hasSize(1);
  }

  @Test
  void aGuestIsAskedOnlyForThePlatformsPodsOnReadyNodes() {
    Cluster cluster = load("dns");

    assertThat(logOf(cluster, "dns-a").ref().pod().resource().api()).isEqualTo(Api.GUEST);
    assertThat(logOf(cluster, "dns-a").lines().toString()).contains("this is openshift-dns/dns-a");
    assertThat(logOf(cluster, "dns-lost").failure()).isEqualTo("node lost is not Ready");
    assertThat(guestKubelets.asked()).noneMatch(log -> log.matches(".*(lost|tenant).*"));
  }

  @Test
  void aGuestThatHasStoppedAnsweringIsAskedForNoLog() throws IOException {
    try (FaultProxy proxy = new FaultProxy(troubledGuest)) {
      new Hosted("c", "mute")
          .guestKubeconfig(Files.readString(proxy.kubeconfig("token").file()))
          .install();
      proxy.always("/pods", FaultProxy.body("not a list"));

      assertThat(load("mute").logs()).noneMatch(log -> log.ref().pod().name().startsWith("dns"));
      assertThat(proxy.seen()).noneMatch(seen -> seen.uri().contains("openshift-dns"));
    } finally {
      plane.delete(plane.get(Kind.NODE_POOL, "c", "mute"));
      plane.delete(plane.get(Kind.HOSTED_CLUSTER, "c", "mute"));
    }
  }

  @Test
  void aStandaloneClusterHasItsLogsReadToo() throws IOException {
    ControlPlane standalone = Scenarios.zoneUnsupported();
    pod(
        standalone,
        OpenShift.MACHINE_API,
        "machine-api-controllers",
        Manifests.name(standalone.list(Kind.NODE, "").get(0)),
        PodState.CRASH_LOOP);

    try (LogServer own = new LogServer(standalone)) {
      InProcess.against(standalone.kubeconfig()).plan().expectExit(0);

      assertThat(own.asked()).anyMatch(log -> log.contains("/machine-api-controllers/"));
    }
  }

  static Stream<Arguments> failures() {
    return Stream.of(
        arguments(reply(200, "unable to retrieve container logs for cri-o://1"), "unable to"),
        arguments(reply(400, "container is waiting to start"), "waiting to start"),
        arguments(reply(404, "no such pod"), "HTTP 404"),
        arguments(reply(500, "broken"), "HTTP 500"),
        arguments(reply(200, "x".repeat(1 << 20)), "longer than 128 KiB"),
        arguments(LogServer.endless(TIME + "again\n"), "larger than 16 MiB"),
        arguments(LogServer.endless("x"), "larger than 16 MiB"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("failures")
  void aLogThatCannotBeReadSaysWhyAndCostsNoOther(HttpHandler answer, String why) {
    kubelets.on(CRASHING, answer);

    Cluster cluster = load("stuck");

    assertThat(logOf(cluster, CRASHING).failure()).contains(why);
    assertThat(logOf(cluster, "etcd").lines()).hasSize(1);
    assertThat(cluster.failure(cluster.readings().keySet())).isEmpty();
    assertThat(kubelets.asked()).filteredOn(log -> log.contains(CRASHING)).hasSize(1);
  }

  @Test
  void aSilentLogTimesOutAndTheOthersAreRead() {
    kubelets.on(CRASHING, LogServer.silence());

    Cluster cluster =
        with(plane.kubeconfig(), Duration.ofSeconds(18), true, source -> load(source, "stuck"));

    assertThat(logOf(cluster, CRASHING).failure()).isEqualTo("no answer within 3s");
    assertThat(logOf(cluster, "etcd").lines()).hasSize(1);
  }

  @Test
  void ofALongTailTheNewestWholeLinesAreKeptWithoutCredentials() {
    String line = TIME + "x".repeat(3_000) + "\n";
    kubelets.on(CRASHING, reply(200, line.repeat(199) + TIME + "the end password=hunter2-Xy9\n"));

    assertThat(logOf(load("stuck"), CRASHING).lines())
        .hasSizeBetween(40, 50)
        .allMatch(each -> each.startsWith(TIME))
        .endsWith(TIME + "the end password=[hidden]");
  }

  @Test
  void aForbiddenLogNamesTheRightAndLeavesTheRunComplete() throws IOException {
    try (FaultProxy proxy = new FaultProxy(plane)) {
      proxy.always("/log?", FaultProxy.status(403));
      Path login = proxy.kubeconfig("token").file();

      Cluster cluster = with(login, PATIENT, true, source -> load(source, "stuck"));

      assertThat(logOf(cluster, CRASHING).failure())
          .contains("the right to get pods/log in namespace c-stuck");
      InProcess.against(login).plan("--cluster=c/stuck").expectExit(0);
    }
  }

  @Test
  void gzipBombsAndEndlessLogsCostNoClusterItsReportInASmallHeap() throws IOException {
    ByteArrayOutputStream member = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(member)) {
      byte[] megabyte = "\u754c".repeat(350_000).getBytes(UTF_8);
      for (int i = 0; i < 300; i++) {
        gzip.write(megabyte);
      }
    }
    try (FaultProxy proxy = new FaultProxy(plane)) {
      proxy.always("container=etcd", FaultProxy.endless("", "no newline "));
      proxy.always(
          "/log?",
          (self, exchange) -> {
            exchange.getResponseHeaders().add("Content-Encoding", "gzip");
            exchange.sendResponseHeaders(200, member.size());
            member.writeTo(exchange.getResponseBody());
          });

      JsonNode report =
          Cli.fresh()
              .kubeconfig(proxy.kubeconfig("token").file())
              .env("JAVA_OPTS", "-Xmx256m")
              .run("plan", "-o", "json")
              .expectExit(0)
              .json();

      assertThat(proxy.sprung()).isGreaterThan(4);
      assertThat(Reports.cluster(report, "c/healthy").path("health").asString())
          .isEqualTo("healthy");
      assertThat(Reports.rules(report).toString()).contains("recovery/pod-stuck");
    }
  }

  @Test
  void aRemovedPodsLogsAreSavedFirstAndOutliveLaterRuns() throws IOException {
    Hosted hosted = Scenarios.rebooted("c", "saved");
    String pod = Manifests.name(hosted.pods(Component.OPENSHIFT_APISERVER).get(0));
    kubelets.on("previous=true", reply(200, TIME + "earlier, with password=hunter2-Xy9\n"));
    InProcess cli = cli();

    cli.run("apply", "--cluster=c/saved", "--dry-run").expectExit(0);
    assertThat(cli.out().resolve("logs")).doesNotExist();
    long mark = plane.auditMark();
    Result result = cli.run("apply", "--cluster=c/saved", "--settle=0").expectExit(0);
    cli.plan("--cluster=c/healthy").expectExit(0);

    try (Stream<Path> files = Files.list(cli.out().resolve("logs"))) {
      Path file = files.filter(each -> each.toString().contains(pod)).findFirst().orElseThrow();
      assertThat(result.stderr()).contains(file.toString());
      assertThat(file)
          .content()
          .contains("this is c-saved/" + pod + "/" + CRASHING, "earlier, with password=[hidden]")
          .doesNotContain("hunter2");
    }
    assertThat(plane.audit(mark).stream().dropWhile(entry -> !entry.isStep() || entry.dryRun()))
        .isNotEmpty()
        .noneMatch(entry -> isLog(entry) && entry.uri().contains("tailLines=2000"));
  }

  @Test
  void aLogThatCannotBeSavedIsSaidSoAndTheCureGoesOn() throws IOException {
    Scenarios.rebooted("c", "unsaved");
    InProcess cli = cli();
    Files.writeString(Files.createDirectories(cli.out()).resolve("logs"), "in the way");

    Result result = cli.run("apply", "--cluster=c/unsaved", "--settle=0").expectExit(0);

    assertThat(result.stderr()).contains("could not save the logs of", "cured");
  }

  @Test
  void aLogThatRulesARestartOutOnlyAfterThePlanStopsTheWrite() throws IOException {
    Scenarios.rebooted("c", "taught");
    InProcess cli = cli();
    Path faults =
        Files.writeString(
            cli.folder().resolve("faults.yaml"),
            """
            apiVersion: hcp-reconciler/v1
            faults:
              - id: anchors-revoked
                pattern: anchors are revoked
                cause: Our trust anchors were withdrawn
                advice: [Issue new ones.]
                restartHelps: false
                examples: [anchors are revoked]
            """);
    AtomicInteger reads = new AtomicInteger();
    String cause = "error: anchors are revoked";
    kubelets.on(
        CRASHING,
        exchange ->
            reply(200, Instant.now() + " " + (reads.getAndIncrement() == 0 ? "starting" : cause))
                .handle(exchange));
    long mark = plane.auditMark();

    Result result = cli.run("apply", "--cluster=c/taught", "--faults=" + faults, "-o", "json");

    assertThat(result.stdout()).contains("Our trust anchors were withdrawn");
    assertThat(plane.audit(mark)).noneMatch(AuditEntry::isStep);
  }

  @Test
  void withLogsOffNoneIsSaved() {
    Scenarios.rebooted("c", "off");
    InProcess cli = cli();

    Result result = cli.run("apply", "--cluster=c/off", "--settle=0", "--logs=none");

    assertThat(result.expectExit(0).stderr()).contains("cured");
    assertThat(kubelets.asked()).isEmpty();
    assertThat(cli.out().resolve("logs")).doesNotExist();
  }

  @Test
  void aWaitReadsLogsOnlyInRoundsThatMayBeTheLast() {
    cli().plan("--cluster=c/stuck", "--wait=6s").expectExit(1);

    // The check itself, the first round and the last.
    assertThat(kubelets.asked()).filteredOn(log -> log.contains(CRASHING)).hasSizeBetween(2, 3);
  }

  private static InProcess cli() {
    return InProcess.against(plane.kubeconfig());
  }

  private static boolean isLog(AuditEntry entry) {
    return entry.subresource().equals("log");
  }

  private static String describe(Log log) {
    return log.ref().display() + log.lines() + log.failure();
  }

  private static Log logOf(Cluster cluster, String container) {
    return cluster.logs().stream()
        .filter(log -> log.ref().container().equals(container))
        .findFirst()
        .orElseThrow(
            () -> new AssertionError(cluster.logs().stream().map(LogsIT::describe).toList()));
  }

  private static Cluster load(String name) {
    return with(plane.kubeconfig(), PATIENT, true, source -> load(source, name));
  }

  private static Cluster load(LiveSource source, String name) {
    return source.load(
        source.inventory().outlines().stream()
            .map(Cluster::id)
            .filter(id -> id.name().equals("c/" + name))
            .findFirst()
            .orElseThrow());
  }

  private static <T> T with(
      Path kubeconfig, Duration timeout, boolean shortcuts, Function<LiveSource, T> work) {
    Rulebook rulebook = Catalog.rulebook(Policy.DEFAULT);
    LiveSettings settings =
        new LiveSettings(
            kubeconfig,
            List.of(),
            List.of(),
            "",
            LiveSettings.Guests.AUTO,
            timeout,
            timeout,
            Duration.ofMinutes(4),
            4,
            150,
            rulebook.inputs(),
            shortcuts);
    try (LiveSource source =
        new LiveSource(
            settings,
            rulebook.policy().thresholds(),
            rulebook.logChoice(),
            Map.of(),
            Clock.systemUTC(),
            note -> {})) {
      return work.apply(source);
    }
  }

  private static void pod(
      ControlPlane on, String namespace, String name, String node, PodState state) {
    on.namespaces(namespace);
    on.pauseStandIns();
    ObjectNode pod =
        Manifests.object(
            Kind.POD,
            namespace,
            name,
            "spec: {nodeName: %s, containers: [{name: %s, image: a}]}".formatted(node, name));
    pod.withObject("/metadata/labels").put("app", name);
    on.replaceStatus(state.applyTo(on.create(pod), Duration.ofHours(1), 0));
    on.resumeStandIns();
  }

  private static void restartedLongAgo(String name, String lastWords) {
    ObjectNode pod = new Hosted("c", name).pods(Component.INGRESS_OPERATOR).get(0);
    pod.withObject("/status/containerStatuses/0")
        .put("restartCount", 1)
        .withObject("/lastState/terminated")
        .put("exitCode", 1)
        .put("message", lastWords)
        .put("finishedAt", Instant.now().minus(Duration.ofMinutes(35)).toString());
    plane.replaceStatus(pod);
  }
}
