package io.hcpreconciler.apply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.apply.rails.ClusterLease;
import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.Component;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.PodState;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A real server behind a proxy that sets its Date back, which puts our clock 11 minutes ahead. */
@RealCluster
class ServerTimeIT {
  private static final Duration AHEAD = Duration.ofMinutes(11);

  private final ControlPlane plane = Scenarios.management();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private ServerSocket proxy;
  private InProcess cli;

  @BeforeEach
  void open() throws IOException {
    proxy =
        plane
            .pki()
            .serverContext()
            .getServerSocketFactory()
            .createServerSocket(0, 50, InetAddress.getLoopbackAddress());
    HttpClient upstream =
        HttpClient.newBuilder().sslContext(plane.pki().clientContext("proxied")).build();
    threads.execute(
        () -> {
          while (!proxy.isClosed()) {
            try (Socket socket = proxy.accept()) {
              forward(socket, upstream);
            } catch (IOException | InterruptedException e) {
              // The client asks again.
            }
          }
        });
    cli =
        InProcess.against(
            plane
                .administrator("proxied")
                .at(URI.create("https://127.0.0.1:" + proxy.getLocalPort()))
                .file());
  }

  @AfterEach
  void close() throws IOException {
    proxy.close();
    threads.shutdownNow();
  }

  @Test
  void aPodThatHasJustStartedIsNotStuck() {
    Hosted cluster =
        Scenarios.healthy("clusters", "starting")
            .stick(Component.OPENSHIFT_APISERVER, PodState.CRASH_LOOP, AHEAD);

    Result skewed = cli.plan("--cluster", cluster.id()).expectExit(0);

    assertThat(skewed.json().findValuesAsString("action")).isEmpty();
    assertThat(skewed.stderr()).containsPattern("clock is 1[01]m.* ahead of");
    assertThat(
            InProcess.against(plane.kubeconfig())
                .plan("--cluster", cluster.id())
                .json()
                .findValuesAsString("action"))
        .containsExactly("evict");
  }

  @Test
  void aLiveLeaseIsNotTakenOver() {
    Hosted cluster = Scenarios.rebooted("clusters", "leased");
    String renewed =
        Instant.now()
            .minus(AHEAD)
            .truncatedTo(ChronoUnit.SECONDS)
            .toString()
            .replace("Z", ".000000Z");
    plane.create(
        Manifests.object(
            Kind.LEASE,
            cluster.controlPlaneNamespace(),
            ClusterLease.NAME,
            "spec: {holderIdentity: elsewhere, leaseDurationSeconds: 300, renewTime: '"
                + renewed
                + "'}"));

    assertThat(
            Applies.outcome(
                Applies.apply(cli, "--cluster", cluster.id()), cluster.id(), "recovery/pod-stuck"))
        .startsWith("blocked: another run (elsewhere)");
  }

  /** By hand, since the JDK's server always writes its own Date. Only reads. */
  private void forward(Socket socket, HttpClient upstream)
      throws IOException, InterruptedException {
    List<String> head =
        new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
            .lines()
            .takeWhile(line -> !line.isEmpty())
            .toList();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(plane.url() + head.get(0).split(" ", 3)[1]));
    head.stream()
        .filter(line -> line.startsWith("Accept: "))
        .forEach(line -> request.header("Accept", line.split(" ", 2)[1]));
    HttpResponse<byte[]> answer =
        upstream.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    ZonedDateTime date =
        ZonedDateTime.parse(
                answer.headers().firstValue("Date").orElseThrow(),
                DateTimeFormatter.RFC_1123_DATE_TIME)
            .minus(AHEAD);
    socket
        .getOutputStream()
        .write(
            "HTTP/1.1 %d -\r\nDate: %s\r\nContent-Length: %d\r\nConnection: close\r\n\r\n"
                .formatted(
                    answer.statusCode(),
                    DateTimeFormatter.RFC_1123_DATE_TIME.format(date),
                    answer.body().length)
                .getBytes(UTF_8));
    socket.getOutputStream().write(answer.body());
  }
}
