package io.hcpreconciler.source.live;

import static io.hcpreconciler.source.live.FaultProxy.after;
import static io.hcpreconciler.source.live.FaultProxy.body;
import static io.hcpreconciler.source.live.FaultProxy.cutOff;
import static io.hcpreconciler.source.live.FaultProxy.drip;
import static io.hcpreconciler.source.live.FaultProxy.endless;
import static io.hcpreconciler.source.live.FaultProxy.silence;
import static io.hcpreconciler.source.live.FaultProxy.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.kube.Login;
import io.hcpreconciler.kube.Tables;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Whatever an API server does, the report is right, or says what it could not see. */
@RealCluster
class FaultsIT {
  private static final String STUCK_PODS = "namespaces/clusters-rebooted/pods";

  private static ControlPlane plane;
  private static FaultProxy management;
  private static FaultProxy guest;
  private static Path kubeconfig;
  private static JsonNode undisturbed;

  @BeforeAll
  static void start() throws IOException {
    Planes.warmUp(Planes.Role.MANAGEMENT, Planes.Role.GUEST);
    plane = Scenarios.management();
    management = new FaultProxy(plane);
    guest = new FaultProxy(Scenarios.guest());
    new Hosted("clusters", "rebooted")
        .guestKubeconfig(guest.kubeconfig("guest-secret").text())
        .install()
        .reboot();
    kubeconfig = management.kubeconfig("our-secret").file();
    undisturbed = Reports.clusters(plan().expectExit(0).json());
  }

  @BeforeEach
  void mend() {
    management.reset();
    guest.reset();
  }

  @AfterAll
  static void stop() {
    management.close();
    guest.close();
  }

  static Stream<Arguments> passingFaults() {
    return Stream.of(
        argumentSet("429 with Retry-After", status(429, "Retry-After", "1")),
        argumentSet("500", status(500)),
        argumentSet("503", status(503)),
        argumentSet("a reply cut off", cutOff()),
        argumentSet(
            "a dropped connection",
            after(
                () -> {
                  throw new IOException();
                })));
  }

  @ParameterizedTest
  @MethodSource("passingFaults")
  void aPassingFaultChangesNothing(FaultProxy.Fault fault) {
    management.on("/hostedclusters?", 1, fault).on(STUCK_PODS + "?limit", 1, fault);
    guest.on("/nodes", 1, fault);

    assertThat(Reports.clusters(plan().expectExit(0).json())).isEqualTo(undisturbed);
    assertThat(management.sprung() + guest.sprung()).isEqualTo(3);
  }

  static Stream<Arguments> lastingFaults() {
    return Stream.of(
        argumentSet("429 for a day", status(429, "Retry-After", "86400"), "HTTP 429"),
        argumentSet("500", status(500), "HTTP 500"),
        argumentSet("403", status(403), "HTTP 403"),
        argumentSet("404", status(404), "HTTP 404"),
        argumentSet("a reply cut off", cutOff(), ""),
        argumentSet("a reply dripped", drip(), "no answer within"),
        argumentSet("no answer", silence(), "no answer within"),
        argumentSet("endless items", endless("{\"items\":[", "{},"), "larger than the limit"),
        argumentSet(
            "an endless item",
            endless("{\"items\":[{\"a\":[", "\"aaaaaaaa\","),
            "larger than 3 MiB"),
        argumentSet(
            "endless pages", body("{\"metadata\":{\"continue\":\"more\"},\"items\":[]}"), ""),
        argumentSet("a login page", body("<html>Sign in</html>"), "not JSON"),
        argumentSet("JSON that is no list", body("{}"), "not a Kubernetes list"));
  }

  @ParameterizedTest
  @MethodSource("lastingFaults")
  void aLastingFaultInAGuestLeavesOnlyItsGuestRulesUnchecked(
      FaultProxy.Fault fault, String reason) {
    guest.always("/nodes", fault);
    Result result =
        plan("--guest-timeout", reason.matches("larger.*|not .*|HTTP .*") ? "20s" : "1s")
            .expectExit(3);
    JsonNode cluster = Reports.cluster(result.json(), "clusters/rebooted");

    assertThat(cluster.path("status").asString()).isEqualTo("incomplete");
    assertThat(cluster.path("unchecked").toString())
        .contains("placement/router-pinned", reason)
        .doesNotContain("recovery/pod");
    assertThat(Reports.rules(result.json())).contains("clusters/rebooted recovery/pod-stuck");
    assertThat(result.toString()).doesNotContain("guest-secret");
  }

  @Test
  void aControlPlaneThatCannotBeListedIsIncompleteAndNeverClean() {
    for (FaultProxy.Fault fault : List.of(status(403), body("{\"rows\":[]}"), silence())) {
      management.reset();
      management.always(STUCK_PODS, fault);
      Result result = plan("--request-timeout", "3s").expectExit(3);

      assertThat(Reports.status(result.json(), "clusters/rebooted")).isEqualTo("incomplete");
      assertThat(Reports.cluster(result.json(), "clusters/rebooted").path("unchecked").toString())
          .contains("recovery/pod-stuck");
      assertThat(result.toString()).doesNotContain("our-secret");
    }
  }

  @Test
  void aListIsPagedAndStartsAgainWhenItsTokenExpires() {
    plane.namespaces("many");
    IntStream.range(0, 260)
        .parallel()
        .forEach(
            i ->
                plane.create(
                    Manifests.object(
                        Kind.NODE_POOL,
                        "many",
                        "pool-" + i,
                        "spec: {clusterName: gone, replicas: 1}")));
    try {
      management.on("continue=", 1, status(410));
      JsonNode report = plan("-n", "many").expectExit(0).json();

      assertThat(management.sprung()).isEqualTo(1);
      assertThat(
              Reports.cluster(report, "many/gone")
                  .path("findings")
                  .valueStream()
                  .map(finding -> finding.at("/object/name").asString()))
          .hasSize(260)
          .doesNotHaveDuplicates();
    } finally {
      plane.request("DELETE", Kind.NODE_POOL.path("many"));
    }
  }

  @Test
  void aTableStartsAgainWhenItsTokenExpiresAndItsPagesShareOneLimit() throws ApiException {
    String page = "{\"metadata\":{\"continue\":\"more\"},\"rows\":[%s{\"cells\":[]}]}";
    ApiPath nodes = ApiPath.of("v1", "nodes", "");
    try (ApiClient client = ApiClient.guest(Login.find(kubeconfig, null, Map.of()).endpoint())) {
      Tables tables = new Tables(client);
      management.on("/nodes", 1, body(page.formatted(""))).on("continue=", 1, status(410));

      assertThat(tables.rows(nodes, Deadline.in(Duration.ofMinutes(1))))
          .hasSameSizeAs(plane.list(Kind.NODE, ""));

      management.always(
          "/nodes", body(page.formatted("{\"cells\":[" + "0,".repeat(50_000) + "0]},")));

      assertThatThrownBy(() -> tables.rows(nodes, Deadline.in(Duration.ofMinutes(1))))
          .hasMessageContaining("larger than the limit");
    }
  }

  @Test
  void aRotatedTokenIsReadAgain(@TempDir Path folder) throws IOException {
    Path token = Files.writeString(folder.resolve("token"), "old\n");
    Path config =
        Files.writeString(
            folder.resolve("config"),
            management
                .kubeconfig("x")
                .text()
                .replace("\"token\":\"x\"", "\"tokenFile\":\"token\""));
    management
        .on("/nodepools", 1, after(() -> Files.writeString(token, "new\n")))
        .on(
            request ->
                request.authorization().equals("Bearer old")
                    && request.uri().contains("/infrastructures"),
            99,
            status(401));

    assertThat(Reports.clusters(InProcess.against(config).plan().expectExit(0).json()))
        .isEqualTo(undisturbed);
    assertThat(management.seen())
        .last()
        .extracting(FaultProxy.Seen::authorization)
        .isEqualTo("Bearer new");
  }

  @Test
  void credentialsThatExpireMidRunLeaveARunThatResumes() {
    InProcess command = InProcess.against(kubeconfig);
    management.always(STUCK_PODS, status(401));
    Reports.assertRefused(command.plan(), 4, "no longer accepts our credentials");
    assertThat(command.out().resolve("report.json")).doesNotExist();

    management.reset();
    JsonNode report = command.plan().expectExit(0).json();
    assertThat(report.at("/run/resumed").asBoolean()).isTrue();
    assertThat(Reports.clusters(report)).isEqualTo(undisturbed);
  }

  @Test
  void aRestartOfTheApiServerIsWaitedFor() {
    management.on(
        STUCK_PODS,
        1,
        after(
            () -> {
              plane.stop();
              new Thread(plane::start).start();
              return null;
            }));
    JsonNode report = plan("--request-timeout", "2m").expectExit(0).json();

    assertThat(management.sprung()).isEqualTo(1);
    assertThat(Reports.clusters(report)).isEqualTo(undisturbed);
    plane.start();
  }

  @Test
  void aClusterDeletedMidRunIsSkipped() {
    Hosted doomed =
        new Hosted("doomed", "a").guestKubeconfig(guest.kubeconfig("x").text()).install();
    management.on(
        "namespaces/doomed-a/pods",
        1,
        after(
            () -> {
              for (Kind kind : List.of(Kind.HOSTED_CLUSTER, Kind.NODE_POOL, Kind.SECRET)) {
                plane.request("DELETE", kind.path("doomed"));
              }
              return null;
            }));
    JsonNode report = plan("-n", "doomed").expectExit(0).json();

    assertThat(Reports.status(report, doomed.id())).isEqualTo("skipped");
    assertThat(Reports.rules(report)).isEmpty();
  }

  @Test
  void aGuestThatAnswers401OrRedirectsIsNeverShownOurCredentials() {
    for (FaultProxy.Fault fault :
        List.of(status(401), status(302, "Location", management.url() + "/stolen"))) {
      guest.reset();
      guest.always("/", fault);
      plan().expectExit(3);

      assertThat(guest.seen())
          .isNotEmpty()
          .allMatch(request -> request.authorization().equals("Bearer guest-secret"));
      assertThat(management.seen())
          .allMatch(request -> request.authorization().equals("Bearer our-secret"));
    }
  }

  @Test
  void noCredentialReachesTheReportOrTheDatabase() throws IOException {
    guest.always("/", status(403));
    management.always("/events", status(403));
    InProcess command = InProcess.against(kubeconfig);
    command.plan("--format", "html,junit,sarif,markdown,prometheus").expectExit(3);

    try (Stream<Path> files = Files.walk(command.folder())) {
      assertThat(files.filter(Files::isRegularFile))
          .hasSizeGreaterThan(6)
          .allSatisfy(
              file ->
                  assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                      .doesNotContain("guest-secret", "our-secret"));
    }
  }

  private static Result plan(String... options) {
    return InProcess.against(kubeconfig).plan(options);
  }
}
