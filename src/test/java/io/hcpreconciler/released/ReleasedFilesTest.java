package io.hcpreconciler.released;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.OpenFindings;
import io.hcpreconciler.store.TrackedFinding;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** What users wrote against a release, or stored with it, means the same now. */
class ReleasedFilesTest {
  private final InProcess cli = new InProcess();

  @Test
  void theExampleFleetKeepsItsFingerprints() throws IOException {
    assertThat(Released.findings(cli.plan("--from", "examples/fleet").json()))
        .containsAll(lines("fleet.findings"));
  }

  @Test
  void aSnapshotOpensWholeAndGivesItsFindings() throws IOException {
    JsonNode report = cli.plan("--from", Released.file("snapshot").toString()).expectExit(0).json();

    assertThat(report.at("/summary/clusters").asInt()).isEqualTo(5);
    assertThat(Released.findings(report)).containsAll(lines("snapshot.findings"));
  }

  @Test
  void aReportOpensWhole() throws IOException {
    JsonNode merged =
        cli.run("merge", "-o", "json", Released.file("report.json").toString()).json();

    assertHolds(merged, json("report.json"), "");
  }

  @Test
  void aConfigurationFileOpens() {
    assertThat(cli.run("rules", "--config", Released.file("config.yaml").toString()).stdout())
        .contains("custom/");
  }

  @Test
  void aStateDatabaseOpensWithAllItsHistory() throws IOException {
    Released.unpackState(cli.state());

    assertHolds(cli.run("history", "-o", "json").expectExit(0).json(), json("history.json"), "");
  }

  @Test
  void aStateDatabaseHasItsChangesInAPeriodAndAdmitsThatItsCuresAreMissing() throws IOException {
    Released.unpackState(cli.state());

    JsonNode period =
        cli.run("history", "--since", "2020-01-01", "-o", "json").expectExit(0).json();

    assertThat(period.path("changes").findValuesAsString("action"))
        .containsExactly("patch", "evict");
    assertThat(period.path("appeared").findValuesAsString("rule")).contains("recovery/pod-stuck");
    assertThat(period.required("unrecordedUntil")).isEqualTo(period.required("lastRunAt"));
  }

  @Test
  void whatWasOpenInAStateDatabaseCountsAsTold() throws IOException {
    Released.unpackState(cli.state());

    try (Database database = Database.open(cli.state().toString())) {
      assertThat(new OpenFindings(database).all())
          .anyMatch(TrackedFinding::announced)
          .allMatch(each -> each.due().isEmpty() && each.announced() != each.symptom());
    }
  }

  @Test
  void everyRuleIdIsStillThere() throws IOException {
    assertThat(cli.run("rules", "-o", "json").json().findValuesAsString("id"))
        .containsAll(lines("rules.txt"));
  }

  static Stream<String> flags() throws IOException {
    return lines("flags.txt").stream();
  }

  /** A line is a command and its flags. A flag that takes a value ends in "=". */
  @ParameterizedTest
  @MethodSource("flags")
  void everyFlagIsStillThereAndTakesAValueIfItDid(String line) {
    List<String> words = List.of(line.split(" ", -1));
    String help = cli.run(words.get(0), "--help").expectExit(0).stdout();

    assertThat(words.subList(1, words.size()))
        .allSatisfy(
            flag ->
                assertThat(help)
                    .containsPattern(
                        "(?m)^ {2,6}(-\\w, )?" + flag + (flag.endsWith("=") ? "" : "[ ,\\n]")));
  }

  /** A later release may add fields, and must keep those that there were. */
  private static void assertHolds(JsonNode now, JsonNode then, String path) {
    if (then.isObject()) {
      then.forEachEntry((key, value) -> assertHolds(now.path(key), value, path + "/" + key));
    } else if (then.isArray()) {
      assertThat(now.size()).as(path).isEqualTo(then.size());
      for (int i = 0; i < then.size(); i++) {
        assertHolds(now.path(i), then.path(i), path + "/" + i);
      }
    } else {
      assertThat(now.toString()).as(path).isEqualTo(then.toString());
    }
  }

  private static JsonNode json(String name) {
    return Manifests.JSON.readTree(Released.file(name));
  }

  private static List<String> lines(String name) throws IOException {
    return Files.readAllLines(Released.file(name));
  }
}
