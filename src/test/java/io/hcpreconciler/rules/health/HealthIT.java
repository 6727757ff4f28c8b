package io.hcpreconciler.rules.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.Component;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.PodState;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Scenarios;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Broken clusters on real API servers with the shortcut on, and from their snapshot. */
@RealCluster
class HealthIT {
  @Test
  void noBrokenClusterIsCalledHealthyLiveOrFromASnapshot() throws IOException {
    Scenarios.healthy("clusters", "well");
    ControlPlane management = Scenarios.management();
    ControlPlane guest = Scenarios.guest(Planes.secondGuest(), "worker-1", "worker-2", "worker-3");
    Hosted crashing = new Hosted("clusters", "crashing");
    Scenarios.install(
        List.of(
            crashing,
            new Hosted("clusters", "refused"),
            new Hosted("clusters", "nodes").guest(guest),
            new Hosted("clusters", "silent").guestKubeconfig(unanswered(guest))));
    crashing.stick(Component.ETCD, PodState.CRASH_LOOP, Duration.ofMinutes(4));
    ObjectNode refused = management.get(Kind.HOSTED_CLUSTER, "clusters", "refused");
    refused
        .withArray("/status/conditions")
        .add(Manifests.condition("ValidReleaseImage", false, "InvalidImage", OpenShift.LONG_AGO));
    management.replaceStatus(refused);
    ObjectNode node = guest.get(Kind.NODE, "", "worker-3");
    node.withArray("/status/conditions")
        .add(
            Manifests.condition(
                "DiskPressure", true, "KubeletHasDiskPressure", OpenShift.LONG_AGO));
    guest.replaceStatus(node);
    new Hosted("clusters", "leaving")
        .with("metadata: {finalizers: [openshift.io/destroy-cluster]}")
        .declare();
    management.delete(management.get(Kind.HOSTED_CLUSTER, "clusters", "leaving"));
    InProcess cli = InProcess.against(management.kubeconfig());
    String folder = cli.folder().resolve("saved").toString();

    List<String> live = outline(cli.plan().expectExit(3).json());

    assertThat(live)
        .containsExactlyInAnyOrder(
            "management healthy []",
            "clusters/well healthy []",
            "clusters/crashing down [health/control-plane-down]",
            "clusters/refused degraded [health/condition]",
            "clusters/nodes degraded [health/node-pressure]",
            "clusters/silent down [health/guest-unreachable]",
            "clusters/leaving progressing []");
    cli.run("snapshot", folder).expectExit(3);
    assertThat(outline(cli.plan("--from", folder).expectExit(3).json())).isEqualTo(live);

    String tomorrow = Instant.now().plus(Duration.ofDays(1)).toString();
    assertThat(outline(cli.plan("--from", folder, "--now", tomorrow).json()))
        .anyMatch(line -> line.matches("clusters/leaving \\w+ \\[health/deletion-stalled]"));
    // The dates of the real certificates were read, and saved.
    assertThat(
            cli.plan(
                    "--from", folder, "--now", "2200-01-01T00:00:00Z", "--cluster", "clusters/well")
                .json()
                .findValuesAsString("message"))
        .anyMatch(message -> message.startsWith("The API server's certificate expired"))
        .anyMatch(message -> message.startsWith("The kubeconfig's certificate authority expired"));
  }

  /** A kubeconfig for a port of ours on which nothing listens. */
  private static String unanswered(ControlPlane guest) throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return guest
          .administrator("silent")
          .text()
          .replace(guest.url().toString(), "https://127.0.0.1:" + socket.getLocalPort());
    }
  }

  private static List<String> outline(JsonNode report) {
    return report
        .path("clusters")
        .valueStream()
        .map(
            cluster ->
                cluster.path("id").asString()
                    + " "
                    + cluster.path("health").asString()
                    + " "
                    + cluster
                        .path("findings")
                        .valueStream()
                        .filter(finding -> !finding.has("causedBy"))
                        .map(finding -> finding.path("rule").asString())
                        .toList())
        .toList();
  }
}
