package io.hcpreconciler.source.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Tunnel;
import io.hcpreconciler.kube.ApiClient;
import io.hcpreconciler.kube.ApiException;
import io.hcpreconciler.kube.ApiPath;
import io.hcpreconciler.kube.Deadline;
import io.hcpreconciler.kube.GuestKubeconfig;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A guest's reads share one HTTP/2 connection to a real server, which breaks part of the way. */
@RealCluster
class SharedConnectionIT {
  private static final String NAME = "api.shop.invalid";

  private static Tunnel tunnel;
  private static String guestLogin;
  private static JsonNode undisturbed;
  private static long bytes;

  @BeforeAll
  static void start() throws IOException {
    Planes.warmUp(Planes.Role.MANAGEMENT, Planes.Role.GUEST);
    Scenarios.management();
    ControlPlane guest = Scenarios.guest();
    guest.addServerNames(NAME);
    Scenarios.pinRouters(guest, "worker-1");
    tunnel = new Tunnel(guest.url());
    guestLogin = guest.administrator("shop").at(URI.create("https://" + NAME + ":6443")).text();
    new Hosted("clusters", "shop").guestKubeconfig(guestLogin).install();
    undisturbed = Reports.clusters(plan("1m").expectExit(0).json());
    bytes = tunnel.delivered();
  }

  @AfterAll
  static void stop() throws IOException {
    tunnel.close();
  }

  @Test
  void theServerMultiplexes() throws ApiException {
    tunnel.next(List.of());
    String secret = Base64.getEncoder().encodeToString(guestLogin.getBytes(UTF_8));
    try (ApiClient client =
        ApiClient.guestReader(
            GuestKubeconfig.endpoint(
                secret, null, Map.of("HTTPS_PROXY", tunnel.url().toString())))) {
      client.list(ApiPath.of("v1", "nodes", ""), Deadline.in(Duration.ofMinutes(1)), node -> {});

      assertThat(client.isMultiplexed()).isTrue();
    }
    assertThat(undisturbed.toString()).contains("placement/router-pinned");
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 25, 45, 65, 85})
  void aConnectionThatDropsOnceChangesNothing(int percent) {
    tunnel.next(List.of(new Tunnel.Break(bytes * percent / 100, true)));

    assertThat(Reports.clusters(plan("1m").expectExit(0).json())).isEqualTo(undisturbed);
    assertThat(tunnel.requests()).hasSizeGreaterThan(1);
  }

  @ParameterizedTest
  @CsvSource({"45, true", "25, false", "65, false"})
  void aGuestThatIsLostPartOfTheWayIsIncompleteAndGetsNoPatch(int percent, boolean drops) {
    tunnel.next(
        Stream.concat(
                Stream.of(new Tunnel.Break(bytes * percent / 100, drops)),
                Collections.nCopies(200, new Tunnel.Break(0, drops)).stream())
            .toList());

    JsonNode cluster = Reports.cluster(plan("2s").expectExit(3).json(), "clusters/shop");

    assertThat(cluster.path("status").asString()).isEqualTo("incomplete");
    assertThat(cluster.path("health").asString()).isNotEqualTo("healthy");
    assertThat(cluster.path("unchecked").toString())
        .contains("cannot read the guest at")
        .doesNotContain("recovery/pod");
    assertThat(cluster.findValues("proof")).isEmpty();
  }

  private static Result plan(String timeout) {
    return InProcess.against(Planes.management().kubeconfig())
        .env("HTTPS_PROXY", tunnel.url().toString())
        .plan("--cluster", "clusters/shop", "--guest-timeout", timeout);
  }
}
