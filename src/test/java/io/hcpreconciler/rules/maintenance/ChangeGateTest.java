package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.Upgradable.NEXT;
import static io.hcpreconciler.rules.maintenance.Upgradable.release;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

class ChangeGateTest {
  private static final String PIN =
      "spec: {nodePlacement: {nodeSelector: {matchLabels: {kubernetes.io/hostname: worker-1}}}}";

  @Test
  void aFindingHasItsLineInTheManifestAndReadsAsAComment() {
    Upgradable fleet = new Upgradable().changingCluster(release("4.16.3"));
    JsonNode source =
        fleet
            .simulate("-o json --format markdown")
            .expectExit(1)
            .json()
            .at("/clusters/0/findings")
            .valueStream()
            .filter(each -> each.path("rule").asString().endsWith("release-refused"))
            .findFirst()
            .orElseThrow()
            .path("source");

    assertThat(Path.of(source.path("file").asString()))
        .endsWithRaw(Path.of("git/healthy/cluster.yaml"))
        .content()
        .satisfies(
            text ->
                assertThat(text.lines().toList().get(source.path("line").asInt() - 1))
                    .contains("4.16.3"));
    assertThat(fleet.command().out().resolve("report.md"))
        .content()
        .contains("**This change is not safe.**", "cluster.yaml:");
  }

  @Test
  void anUpgradeEndsWithThoseThatCanGoAndWritesThemForAScript() {
    Upgradable fleet = new Upgradable();
    Path results = fleet.command().folder().resolve("results");

    assertThat(fleet.simulate(NEXT + " --results " + results).expectExit(0).stdout())
        .endsWith("Can go today: clusters/healthy\n");
    assertThat(results.resolve("can-go")).hasContent("clusters/healthy");

    assertThat(fleet.simulate("--upgrade latest --results " + results).expectExit(2).stderr())
        .contains("--upgrade takes a version");
    assertThat(results.resolve("can-go")).isEmptyFile();
    assertThat(results.resolve("verdict")).hasContent("unknown");
  }

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        new Upgradable().changingCluster("{}").changingPool("{}").row("as it is", "", "safe"),
        new Upgradable()
            .changingCluster(release("4.18.3"))
            .changingPool(release("4.18.3"))
            .row("an upgrade of both", "", "go; warning nodes-replaced[^;]*"),
        new Upgradable()
            .changingCluster(release("4.16.3"))
            .row("a downgrade", "", "refused; .*y-stream downgrade.*"),
        new Upgradable()
            .changingCluster("{metadata: {namespace: null}, " + release("4.16.3") + "}")
            .row("a manifest without a namespace", "", "refused; .*y-stream downgrade.*"),
        new Upgradable()
            .changingCluster("spec: {release: {image: 'quay.io/a/b@sha256:00'}}")
            .row("to a digest", "", "unknown; .*has no version in its tag.*"),
        new Upgradable()
            .changingPool(release("4.18.3"))
            .row("a finding that is new", "", "stalls; error topology/nodepool-version.*"),
        new Upgradable()
            .pool(release("4.18.3"))
            .changingPool("spec: {nodeDrainTimeout: 5m}")
            .row("a finding that is not", "", "safe"),
        new Upgradable()
            .changingCluster("{}")
            .changing(Kind.INGRESS_CONTROLLER, "default", PIN)
            .row("the guest's routers are pinned", "", "unsafe; error placement/router-pinned.*"),
        new Upgradable()
            .withoutFile("healthy/guest/nodes.yaml")
            .changingCluster("{}")
            .changing(Kind.INGRESS_CONTROLLER, "default", PIN)
            .row("the same, where its nodes were not seen", "", "unknown; \\? .*lack.*[Nn]odes.*"),
        new Upgradable()
            .withoutFile("healthy/guest/nodes.yaml")
            .changingCluster("metadata: {labels: {team: web}}")
            .row("a label, where they were not seen", "", "safe"),
        new Upgradable()
            .changingCluster("metadata: {name: new}")
            .row("a new cluster", "", "(safe|unknown).*"));
  }

  @Test
  void aPathWithoutClustersDoesNotPass() {
    new Upgradable()
        .proposing(Manifests.object(Kind.CONFIG_MAP, "web", "settings"))
        .simulate("")
        .expectExit(2);
  }
}
