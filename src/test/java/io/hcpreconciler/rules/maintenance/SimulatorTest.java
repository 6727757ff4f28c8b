package io.hcpreconciler.rules.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.report.ReportSchemaTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SimulatorTest {
  private final Fleet fleet =
      new Fleet("a1 a2 b1 c1").hosted("solo", "a2").hosted("shop", "a1 b1 c1").unready("etcd-1");

  @Test
  void theTextEndsInWhatToDoFirstAndTheNodesThatAreSafe() {
    assertThat(fleet.simulate("--drain a1 --fail-on error").expectExit(1).stdout())
        .contains("etcd-1 on b1 is not Ready", "rebooting without it, loses etcd quorum")
        .endsWith(
            """
            Draining a1 is not safe.

            Do first:
              1.       clusters/shop: Bring back the pods of etcd that are not Ready

            Safe to drain now, one at a time: b1.
            """);
  }

  @Test
  void theReportFollowsTheSchemaAndNamesWhatEachNodeTakesDown() {
    JsonNode report = fleet.simulate("--lose-zone a -o json").expectExit(1).json();

    assertThat(ReportSchemaTest.strictViolations(report)).isEmpty();
    assertThat(
            report
                .at("/simulation/nodes")
                .valueStream()
                .map(node -> node.path("drain").asString() + node.path("takesDown")))
        .containsExactly(
            "unsafe[\"clusters/shop\"]",
            "unsafe[\"clusters/solo\"]",
            "safe[]",
            "unsafe[\"clusters/shop\"]");
    assertThat(JsonReport.write(JsonReport.read(fleet.command().out())))
        .isEqualTo(JsonReport.write(report));
  }

  @Test
  void thePageDrawsTheNodesByZoneWithNamesAsText() throws IOException {
    fleet
        .add(OpenShift.node("<i>", "worker", "<u>", OpenShift.LONG_AGO))
        .simulate("--drain a2 --format html")
        .expectExit(1);

    assertThat(Files.readString(fleet.command().out().resolve("report.html")))
        .containsSubsequence(
            "Draining a2 is not safe.",
            "&lt;u&gt;",
            "&lt;i&gt;",
            "<b>a2</b>",
            "Not safe to drain",
            "Its loss takes down clusters/solo",
            "<b>b1</b>",
            "Safe to drain")
        .doesNotContain("<u>");
  }

  @Test
  void itLeavesTheStateAlone() {
    fleet.simulate("--lose-zone a --format html,junit,sarif,markdown,prometheus").expectExit(1);

    assertThat(fleet.command().state()).doesNotExist();
  }

  @Test
  void whatWasNotSeenIsNeverSafe() {
    fleet.cluster("unseen", "SingleReplica");

    assertThat(fleet.simulate("--drain b1 --fail-on error").expectExit(3).stdout())
        .contains("It is not known whether draining b1 is safe.")
        .endsWith("No node is known to be safe to drain now.\n");
  }

  @Test
  void narrowingTheReportDoesNotNarrowTheVerdict() {
    JsonNode report = fleet.simulate("--drain a2 --cluster clusters/shop -o json").json();

    assertThat(report.at("/summary/clusters").asInt()).isOne();
    assertThat(report.at("/summary/errors").asInt()).isZero();
    assertThat(report.at("/simulation/verdict").asString()).isEqualTo("unsafe");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          checks: []                          |                 | 1
          settings: {namespace: elsewhere}    |                 | 1
          severities: {maintenance: info}     | --fail-on error | 1
          settings: {fail-on: none}           |                 | 1
          checks: []                          | --fail-on none  | 0
          """)
  void onlyTheFlagLetsAnUnsafeChangePass(String setting, String flags, int code)
      throws IOException {
    Path config =
        Files.writeString(
            fleet.command().folder().resolve("config.yaml"),
            "{apiVersion: hcp-reconciler/v1, " + setting + "}");

    fleet
        .simulate(("--lose-node a2 --config " + config + " " + Objects.toString(flags, "")).strip())
        .expectExit(code);
  }

  @Test
  void aWaiverAcceptsTheDowntime() throws IOException {
    Path config =
        Files.writeString(
            fleet.command().folder().resolve("config.yaml"),
            "{apiVersion: hcp-reconciler/v1, waivers: [{rule: maintenance/outage, cluster: clusters/solo, reason: agreed}]}");

    assertThat(
            fleet
                .simulate("--lose-node a2 --fail-on error --config " + config)
                .expectExit(0)
                .stdout())
        .contains("agreed");
  }

  @ParameterizedTest
  @CsvSource({
    "--drain a3, there is no management node 'a3'; it has a1",
    "--lose-node a, there is no management node 'a'",
    "--lose-zone a1, there is no management zone 'a1'",
    "-o json, give --drain",
    "--drain a1 --rule recovery, leaves none of this simulation's rules",
    "--drain a1 --add new.yaml, simulate the others in turn"
  })
  void aMistakeIsRefused(String arguments, String message) {
    assertThat(fleet.simulate(arguments).expectExit(2).stderr()).contains(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--drain=a1", "--add=examples/fleet"})
  void aRuleOfNoSimulationIsRefusedBeforeTheFleetIsRead(String change) {
    assertThat(
            new InProcess()
                .run("simulate", change, "--from=no-such-dump", "--rule=recovery/pod-stuck")
                .expectExit(2)
                .stderr())
        .contains("leaves none of this simulation's rules");
  }

  @Test
  void aPlanDoesNotPretendToRunTheseRules() {
    assertThat(
            new InProcess()
                .plan("--from", "examples/fleet", "--rule", "maintenance")
                .expectExit(2)
                .stderr())
        .contains("`simulate`");
  }
}
