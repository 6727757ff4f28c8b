package io.hcpreconciler.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reports as a reviewer leaves them. */
class JsonReportTest {
  private final Report report = SampleReports.rebooted(Remedy.Outcome.NOT_CURED);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"", "/* $0 */"})
  void theLastFindingMayBeDeletedOrCommentedOut(String replacement) throws IOException {
    Report read = edited("(?s)\\{\\s*\"fingerprint\": \"00000000000c\".*?\n {8}}", replacement);

    assertThat(read.clusters().get(0).findings()).isEqualTo(report.clusters().get(0).causes());
  }

  @Test
  void aStepWithoutItsObjectIsRefused() {
    assertThatThrownBy(() -> edited("(\"evict\",\\s*)\"object\"", "$1\"other\""))
        .isInstanceOf(BadInput.class)
        .hasMessageEndingWith("report.json is not a whole report: a step's object.api is missing");
  }

  @ParameterizedTest
  @CsvSource({
    "/clusters, 2",
    "/clusters/1/findings, 2",
    "/incidents, 3",
    "/incidents/0/findings, 3"
  })
  void incidentsFollowFromWhatAReviewerHasLeft(String cut, int clusters) throws IOException {
    ObjectNode json = Json.mapper().valueToTree(SampleReports.lostNode(3, ""));
    json.withArray(cut).remove(0);

    assertThat(read(json).incidents())
        .singleElement()
        .satisfies(incident -> assertThat(incident.clusters()).hasSize(clusters));
  }

  @Test
  void shardsWithOneClusterEachMergeIntoOneIncident() throws IOException {
    Report whole = SampleReports.lostNode(3, "");
    Map<String, Report> shards = new HashMap<>();
    for (ClusterReport cluster : whole.clusters()) {
      shards.put(
          cluster.id(),
          read(Json.mapper().valueToTree(SampleReports.part(whole, List.of(cluster)))));
    }

    assertThat(shards.values()).allMatch(shard -> shard.incidents().isEmpty());
    assertThat(ShardReports.merge(shards).incidents()).hasSize(1).isEqualTo(whole.incidents());
  }

  @Test
  void aReportWithoutHealthOrIncidentsMergesAsUnknown() throws IOException {
    ObjectNode json =
        Json.mapper().valueToTree(SampleReports.only(Health.HEALTHY, List.of(), List.of()));
    json.remove("incidents");
    json.withObject("/clusters/0").remove("health");

    Report merged = ShardReports.merge(Map.of("old", read(json)));

    assertThat(merged.worstHealth()).isEqualTo(Health.UNKNOWN);
    assertThat(merged.incidents()).isEmpty();
  }

  private Report read(JsonNode json) throws IOException {
    return JsonReport.read(Files.writeString(folder.resolve(JsonReport.FILE), json.toString()));
  }

  private Report edited(String regex, String replacement) throws IOException {
    String text = JsonReport.write(report).replaceFirst(regex, replacement);
    return JsonReport.read(Files.writeString(folder.resolve(JsonReport.FILE), text));
  }
}
