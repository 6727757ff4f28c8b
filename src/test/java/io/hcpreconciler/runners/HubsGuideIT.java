package io.hcpreconciler.runners;

import static io.hcpreconciler.runners.PodProcess.NAMESPACE;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Api;
import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.Conda;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The guide's own commands, where five of the six contexts lead to one hub. */
@RealCluster
class HubsGuideIT {
  private static final String GUIDE = "docs/guide/hubs.md";

  @Test
  void oneCronJobChecksEveryHubWithTheShippedRole() throws IOException {
    Scenarios.rebooted("clusters", "shop");
    Scenarios.guest(Planes.standalone(), "worker-1", "worker-2");
    ControlPlane east = Planes.management();
    Path checkout = Scratch.folder("checkout");
    Files.createSymbolicLink(checkout.resolve("jobs"), Path.of("jobs").toAbsolutePath());
    Cli shell =
        Cli.in(checkout)
            .env(
                "KUBECONFIG",
                Stream.of("east", "west", "north", "south", "lab", "edge")
                    .map(hub -> login(hub, hub.equals("east") ? east : Planes.standalone()))
                    .collect(Collectors.joining(":")))
            .env(
                "PATH",
                Conda.KUBERNETES.program("kubectl").getParent() + ":" + System.getenv("PATH"));

    run(shell, "create token");
    east.kubectl(
            "apply", "--validate=strict", "-k", Manual.overlay("components/hubs", GUIDE).toString())
        .expectExit(0);
    run(shell, "create secret");
    JsonNode template =
        east.get(new Kind("batch/v1", "CronJob"), NAMESPACE, NAMESPACE)
            .at("/spec/jobTemplate/spec/template");
    PodProcess pod = new PodProcess(east, template);
    pod.run().expectExit(0);

    JsonNode report =
        Manifests.JSON.readTree(pod.path("/var/lib/hcp-reconciler/report/report.json"));
    assertThat(PodProcess.admission(east, template)).matches(Api.Response::ok);
    assertThat(checkout.resolve("hubs.kubeconfig")).content().doesNotContain("client-key");
    assertThat(report.at("/run/hubs").findValuesAsString("name")).containsExactly("east", "west");
    assertThat(report.at("/run/hubs").findValuesAsString("uid")).hasSize(2);
    assertThat(report.at("/summary/incomplete").asInt()).isZero();
    assertThat(east.get(Kind.CONFIG_MAP, NAMESPACE, "hcp-reconciler-result").toString())
        .contains("clusters/shop@east", "Hub west");
  }

  private static void run(Cli shell, String words) {
    shell
        .startProgram(Path.of("/bin/sh"), "-ec", Manual.block("sh", words, GUIDE))
        .await()
        .expectExit(0);
  }

  private static String login(String context, ControlPlane plane) {
    return plane.administrator("harness").named(context).file().toString();
  }
}
