package io.hcpreconciler.rules.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

/** An upgrade and a change, as live servers answer for them. */
@RealCluster
class UpgradeIT {
  private final ControlPlane plane = Scenarios.management();
  private final InProcess command = InProcess.against(plane.kubeconfig());

  @Test
  void aClusterGoesUntilItsTenantsBudgetAllowsNoEviction() {
    ControlPlane guest = Scenarios.guest();
    Hosted hosted = new Hosted("clusters", "wave").version("4.17.14").guest(guest).install();
    hosted.awaitHealthy();
    guest
        .list(Kind.NODE, "")
        .forEach(
            node ->
                guest.patch(
                    node, "metadata: {labels: {%s: wave}}".formatted(Upgradable.POOL_LABEL)));
    plane.patch(
        plane.get(Kind.NODE_POOL, "clusters", "wave"),
        "spec: {management: {upgradeType: InPlace}}");
    plane.namespaces("hypershift");
    plane.create(
        Manifests.object(
            Kind.CONFIG_MAP,
            "hypershift",
            "supported-versions",
            "data: {supported-versions: '{\"versions\": [\"4.18\", \"4.17\"]}'}"));
    long mark = plane.auditMark();

    assertThat(upgrade().expectExit(0).stdout()).endsWith("Can go today: clusters/wave\n");

    guest.namespaces("orders");
    guest.create(
        Manifests.object(
            Kind.DEPLOYMENT,
            "orders",
            "db",
            "spec: {selector: {matchLabels: {app: db}}, template: {metadata: {labels: {app: db}}, spec: {containers: [{name: main, image: db}]}}}"));
    guest.create(
        Manifests.object(
            Kind.DISRUPTION_BUDGET,
            "orders",
            "db",
            "spec: {selector: {matchLabels: {app: db}}, minAvailable: 1}"));
    guest.awaitPods("orders", 1, 0);

    assertThat(upgrade().expectExit(1).stdout())
        .contains("The budget db would stall", "Would stall: clusters/wave.");
    assertThat(plane.audit(mark))
        .filteredOn(each -> each.user().equals(ControlPlane.PRODUCT_USER))
        .isNotEmpty()
        .allMatch(each -> List.of("get", "list").contains(each.verb()));
  }

  @TestFactory
  Stream<DynamicTest> aFieldIsImmutableWhereTheServerRefusesTheChange() {
    Hosted hosted = new Hosted("clusters", "fixed").declare();
    Path file = command.folder().resolve("change.json");
    return Map.of(
            "spec: {controllerAvailabilityPolicy: HighlyAvailable}",
            true,
            "spec: {infrastructureAvailabilityPolicy: HighlyAvailable}",
            false,
            "spec: {channel: fast}",
            false,
            "spec: {services: [%s]}"
                .formatted(
                    String.join(
                        ", ",
                        Collections.nCopies(
                            4, "{service: OIDC, servicePublishingStrategy: {type: S3}}"))),
            true)
        .entrySet()
        .stream()
        .map(
            row ->
                DynamicTest.dynamicTest(
                    row.getKey(),
                    () -> {
                      Files.writeString(
                          file,
                          Manifests.merge(hosted.manifest(), Manifests.parse(row.getKey()))
                              .toString());

                      assertThat(
                              plane
                                  .kubectl(
                                      "apply", "--dry-run=server", "--filename", file.toString())
                                  .stderr()
                                  .contains("immutable"))
                          .isEqualTo(row.getValue());
                      JsonNode cluster =
                          command
                              .run(
                                  "simulate",
                                  "--change",
                                  file.toString(),
                                  "--rule",
                                  "maintenance/immutable-field",
                                  "-o",
                                  "json")
                              .json()
                              .at("/clusters/0");
                      assertThat(cluster.path("findings")).hasSize(row.getValue() ? 1 : 0);
                      assertThat(cluster.path("unchecked"))
                          .noneMatch(
                              each -> each.path("rule").asString().endsWith("immutable-field"));
                    }));
  }

  private Result upgrade() {
    return command.run("simulate", "--upgrade", "4.18.3", "--cluster", "clusters/wave");
  }
}
