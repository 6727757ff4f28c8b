package io.hcpreconciler.fix;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.io.yaml.YamlWriter;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@RealCluster
class FixIT {
  private final Cli cli = Cli.fresh();

  @Test
  void theLineThatALivePlanPrintsUnpinsTheRouterInItsRepository() throws IOException {
    ControlPlane guest = Planes.guest();
    Scenarios.pinned("clusters", "pinned", guest);
    JsonNode live = guest.get(Kind.INGRESS_CONTROLLER, "openshift-ingress-operator", "default");
    ObjectNode manifest =
        Manifests.object(Kind.INGRESS_CONTROLLER, "openshift-ingress-operator", "default");
    manifest.putObject("spec").set("nodePlacement", live.at("/spec/nodePlacement"));
    Path file =
        Files.writeString(
            cli.workingDirectory().resolve("ingress.yaml"), YamlWriter.write(manifest));
    // The field manager is the only mark that this leaves.
    guest
        .kubectl(
            "apply", "--server-side", "--field-manager=argocd-controller", "-f", file.toString())
        .expectExit(0);

    JsonNode report =
        cli.against(Scenarios.management())
            .run("plan", "--cluster", "clusters/pinned", "-o", "json")
            .expectExit(0)
            .json();

    JsonNode remedy = report.at("/clusters/0/findings/0/remedy");
    assertThat(Json.text(remedy, "/steps/0/owner/tool")).isEqualTo("Argo CD");
    String line = Json.text(remedy, "/command").replaceAll("^hcp-reconciler | +#.*", "");
    assertThat(line).startsWith("fix --report hcp-report/report.json PATH");
    assertThat(
            cli.against(Planes.management())
                .run("apply", "hcp-report", "--out", "applied")
                .expectExit(0)
                .stdout())
        .contains("blocked: Argo CD owns", "fix --report applied/report.json");

    cli.run(line.replace("PATH", ".").split(" ")).expectExit(0);

    assertThat(file).content().contains("tolerations").doesNotContain("nodeSelector");
  }

  @Test
  void aFixedManifestIsAcceptedByAnApiServerAndThenPlansClean() throws IOException {
    Hosted balanced =
        new Hosted("clusters", "balanced")
            .publish("Ignition", "LoadBalancer")
            .publish("OAuthServer", "LoadBalancer");
    String broken = YamlWriter.write(balanced.manifest());
    Path file = Files.writeString(cli.workingDirectory().resolve("balanced.yaml"), broken);

    Result dryRun =
        cli.run("fix", "--dry-run", "--fail-on", "error", "balanced.yaml").expectExit(1);
    assertThat(dryRun.stdout()).startsWith("--- balanced.yaml\n+++ balanced.yaml\n@@");
    assertThat(file).hasContent(broken);

    Result fixed =
        cli.run("fix", "--fail-on", "error", "-o", "json", "--results", "r", "balanced.yaml")
            .expectExit(0);
    assertThat(Json.text(fixed.json(), "/files/0/diff")).isEqualTo(dryRun.stdout());
    assertThat(cli.workingDirectory().resolve("r/changes")).hasContent("1");
    assertThat(fixed.stderr()).contains("will refuse the change");

    ControlPlane management = Scenarios.management();
    management.namespaces("clusters");
    management.kubectl("create", "--validate=strict", "-f", file.toString()).expectExit(0);
    JsonNode report =
        cli.against(management)
            .run("plan", "--cluster", balanced.id(), "--fail-on", "error", "-o", "json")
            .expectExit(0)
            .json();

    assertThat(Json.text(report, "/clusters/0/id")).isEqualTo(balanced.id());
    assertThat(Json.list(report, "/clusters/0/findings")).isEmpty();
    assertThat(report.at("/clusters/0/unchecked").findValuesAsString("rule"))
        .doesNotContain("publishing/unsupported-strategy");
  }
}
