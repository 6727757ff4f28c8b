package io.hcpreconciler.job;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.Alertmanager;
import io.hcpreconciler.harness.Child;
import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.Component;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Monitoring;
import io.hcpreconciler.harness.Pki;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.PodState;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Scratch;
import io.hcpreconciler.harness.Wait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** From real API servers to the receiver of a real Alertmanager, and to a real Prometheus. */
@RealCluster
class AlertsIT {
  private Alertmanager alertmanager;

  @BeforeEach
  void start() throws IOException {
    alertmanager = new Alertmanager();
  }

  @AfterEach
  void stop() {
    alertmanager.close();
  }

  @Test
  void anOutageReachesTheReceiverOnceAndOnlyItsCureResolvesIt() {
    Scenarios.healthy("once", "blog");
    Hosted shop =
        down(
            new Hosted("once", "shop")
                .with("metadata: {labels: {example.com/team: checkout}}")
                .install());
    InProcess cli = alerting("once").env("HCP_RECONCILER_ALERT_LABEL", "example.com/team");

    cli.plan().expectExit(0);
    JsonNode page = alertmanager.awaitNotifications(1).get(0).at("/alerts/0");
    cli.plan().expectExit(0);
    cli.plan("--cluster=once/blog").expectExit(0);
    cli.plan("--rule=publishing").expectExit(0);

    assertThat(page.path("labels").toString())
        .contains(
            "\"alertname\":\"HcpClusterDown\"",
            "\"target_cluster\":\"once/shop\"",
            "\"hub\":\"east\"",
            "\"rule\":\"recovery/pod-stuck\"",
            "\"severity\":\"critical\"",
            "\"team\":\"checkout\"");
    assertThat(page.at("/annotations/summary").asString())
        .contains("once/shop is down", "kube-apiserver");
    assertThat(page.at("/annotations/command").asString())
        .contains("hcp-reconciler apply", "once/shop");
    assertThat(alertmanager.active())
        .singleElement()
        .extracting(alert -> Instant.parse(alert.path("endsAt").asString()))
        .matches(end -> end.isAfter(Instant.now().plus(Duration.ofHours(23))));

    cli.run("apply", "--settle=0s", "--delete-unready", "--allow=recovery/pod-stuck").expectExit(0);
    shop.awaitHealthy();
    cli.plan().expectExit(0);

    assertThat(alertmanager.active()).isEmpty();
    assertThat(told(2)).containsExactly("firing once/shop", "resolved once/shop");
  }

  @Test
  void aGuestsDeadApiServerPagesUntilItAnswersAgain() {
    new Hosted("dead", "shop").guest(Scenarios.guest()).install();
    InProcess cli = alerting("dead");
    cli.plan().expectExit(0);
    assertThat(alertmanager.active()).isEmpty();

    Planes.guest().stop();
    try {
      cli.plan();
      cli.plan();
      assertThat(alertmanager.active().findValuesAsString("severity")).containsExactly("critical");
      alertmanager.awaitNotifications(1);
    } finally {
      Planes.guest().start();
    }
    cli.plan().expectExit(0);

    assertThat(told(2)).containsExactly("firing dead/shop", "resolved dead/shop");
  }

  @Test
  void aCureThatNoAlertmanagerTookIsSentByTheNextRun() {
    Hosted shop = new Hosted("missed", "shop").install().reboot();
    InProcess cli = alerting("missed");
    cli.plan().expectExit(0);
    alertmanager.awaitNotifications(1);

    Result apply =
        cli.run("apply", "--settle=0s", "--alertmanager=http://127.0.0.1:" + Scratch.freePort());
    shop.awaitHealthy();

    assertThat(apply.expectExit(0).stderr()).contains("could not connect to the Alertmanager");
    assertThat(alertmanager.active()).hasSize(1);
    cli.plan().expectExit(0);
    assertThat(told(2)).containsExactly("firing missed/shop", "resolved missed/shop");
  }

  @Test
  void aRunThatWaitsPagesForAClusterThatGoesDownMeanwhileAndScheduledRunsStepAside() {
    down(new Hosted("long", "first").install());
    Hosted second = new Hosted("long", "second").install();
    Cli cli =
        Cli.fresh()
            .against(Planes.management())
            .env("HCP_RECONCILER_NAMESPACE", "long")
            .env("JAVA_OPTS", "-Dhcp.outageWatchSeconds=2");

    try (Child waiting = cli.start("plan", "--wait=10m", "--alertmanager=" + alertmanager.url())) {
      assertThat(told(1)).containsExactly("firing long/first");
      down(second);
      assertThat(told(2)).containsExactly("firing long/first", "firing long/second");

      assertThat(cli.run("plan", "--skip-if-locked").expectExit(0).stderr()).contains("skipped");
      assertThat(waiting.isAlive()).isTrue();
    }
  }

  @Test
  void aTokenGoesOnlyToAServerThatTheGivenAuthoritySigned() throws IOException {
    Scenarios.balanced("guarded", "shop");
    Pki pki = new Pki();
    HttpsServer proxy = guard(pki, "Bearer s3cret");
    try {
      InProcess cli =
          alerting("guarded")
              .env(
                  "HCP_RECONCILER_ALERTMANAGER",
                  "https://127.0.0.1:" + proxy.getAddress().getPort());
      Path token = cli.folder().resolve("token");
      cli.env("HCP_RECONCILER_ALERTMANAGER_TOKEN_FILE", token.toString());

      Files.writeString(token, "wrong");
      assertThat(cli.plan("--alertmanager-ca=" + pki.ca()).stderr()).contains("answered HTTP 401");
      Files.writeString(token, "\ufeffs3cret\r\n");
      assertThat(cli.plan().stderr()).contains("is its certificate trusted?");
      assertThat(alertmanager.active()).isEmpty();
      Result plan = cli.plan("--alertmanager-ca=" + pki.ca()).expectExit(0);

      assertThat(alertmanager.active().findValuesAsString("rule"))
          .containsExactly("publishing/unsupported-strategy", "publishing/unsupported-strategy");
      assertThat(plan.toString()).doesNotContain("s3cret");
      assertThat(cli.state().resolve("state.mv.db"))
          .content(StandardCharsets.ISO_8859_1)
          .doesNotContain("s3cret");
    } finally {
      proxy.stop(0);
    }
  }

  @Test
  void prometheusPagesForAnOutageOnlyWhileNoAlertmanagerTakesTheJobsOwnAlerts() throws IOException {
    down(new Hosted("scraped", "shop").install());
    String isDown =
        Manifests.parse(Files.readString(Path.of("examples/alerts.yaml")))
            .at("/groups/0/rules")
            .valueStream()
            .filter(rule -> rule.path("alert").asString().equals("HcpClusterDown"))
            .findFirst()
            .orElseThrow()
            .path("expr")
            .asString();
    try (Monitoring gateway = Monitoring.pushgateway();
        Monitoring prometheus = Monitoring.prometheus(gateway)) {
      InProcess cli = alerting("scraped").env("HCP_RECONCILER_PUSHGATEWAY", gateway.url());

      cli.plan("--alertmanager=http://127.0.0.1:" + Scratch.freePort()).expectExit(0);
      Wait.until("the rule holds", () -> !prometheus.query(isDown).isEmpty());
      assertThat(prometheus.query(isDown).at("/0/metric").toString())
          .isEqualTo("{\"hub\":\"east\",\"target_cluster\":\"scraped/shop\"}");

      cli.plan().expectExit(0);
      Wait.until("the rule is silent", () -> prometheus.query(isDown).isEmpty());
      assertThat(prometheus.query("hcp_reconciler_cluster_health{health='down'}")).hasSize(1);

      cli.plan("--shard=1/2").expectExit(0);
      assertThat(gateway.get("/metrics")).contains("shard=\"1/2\"", "scraped/shop");
    }
  }

  private static Hosted down(Hosted cluster) {
    return cluster.stick(Component.KUBE_APISERVER, PodState.CRASH_LOOP, Duration.ofHours(1));
  }

  private InProcess alerting(String namespace) {
    return InProcess.against(Planes.management().kubeconfig())
        .env("HCP_RECONCILER_NAMESPACE", namespace)
        .env("HCP_RECONCILER_HUB", "east")
        .env("HCP_RECONCILER_ALERTMANAGER", alertmanager.url());
  }

  private List<String> told(int count) {
    return alertmanager.awaitNotifications(count).stream()
        .map(
            each ->
                each.path("status").asString()
                    + " "
                    + each.at("/commonLabels/target_cluster").asString())
        .toList();
  }

  /** Alertmanager checks no token itself. On OpenShift, a proxy before it does. */
  private HttpsServer guard(Pki pki, String authorization) throws IOException {
    HttpsServer proxy =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    proxy.setHttpsConfigurator(new HttpsConfigurator(pki.serverContext()));
    proxy.createContext(
        "/",
        exchange -> {
          int status = 401;
          byte[] body = exchange.getRequestBody().readAllBytes();
          if (authorization.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            Request request =
                new Request.Builder()
                    .url(alertmanager.url() + exchange.getRequestURI())
                    .header("Content-Type", exchange.getRequestHeaders().getFirst("Content-Type"))
                    .post(RequestBody.create(body))
                    .build();
            try (Response reply = new OkHttpClient().newCall(request).execute()) {
              status = reply.code();
            }
          }
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
    proxy.start();
    return proxy;
  }
}
