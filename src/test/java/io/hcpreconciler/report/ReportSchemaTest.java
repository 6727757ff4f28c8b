package io.hcpreconciler.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.hcpreconciler.config.ConfigFile;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.catalog.Catalog;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.source.files.FileSource;
import io.hcpreconciler.support.Json;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

public class ReportSchemaTest {
  private static final JsonNode SCHEMA = Json.mapper().readTree(Path.of("docs/report.schema.json"));

  /** A field that the schema does not name is one too. */
  public static List<String> strictViolations(JsonNode report) {
    JsonNode closed = SCHEMA.deepCopy();
    closed.findParents("$defs").forEach(ReportSchemaTest::close);
    return violations(closed, report);
  }

  @Test
  void theSchemaNamesEveryFieldThatAReportHas() {
    assertThat(strictViolations(sample())).isEmpty();
    assertThat(strictViolations(Json.mapper().valueToTree(SampleReports.lostNode(2, ""))))
        .isEmpty();
  }

  @Test
  void theReportOfTheExampleFleetUnderTheExampleConfigurationIsValid() {
    Rulebook rulebook = Catalog.rulebook(ConfigFile.load(Path.of("examples/config.yaml")).policy());
    Source source =
        new FileSource(
            List.of("examples/fleet"),
            List.of(),
            InputStream.nullInputStream(),
            null,
            Clock.systemUTC());
    List<ClusterReport> clusters =
        source.inventory().outlines().stream()
            .map(outline -> rulebook.examine(source.load(outline.id()), Snapshots.NOW))
            .toList();
    Report report =
        Report.of(SampleReports.fleet("").run(), clusters, List.of(), rulebook.rules(), 0);

    assertThat(report.summary().errors()).isPositive();
    assertThat(violations(SCHEMA, Json.mapper().readTree(JsonReport.write(report)))).isEmpty();
  }

  @Test
  void fieldsMayBeAdded() {
    ObjectNode report = sample();
    ((ObjectNode) report.at("/clusters/0/findings/0")).put("later", 1);

    assertThat(violations(SCHEMA, report)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "'', apiVersion",
    "/clusters/0, status",
    "/clusters/0/findings/0, severity",
    "/clusters/0/findings/0/remedy/steps/0, action"
  })
  void aWrongValueIsRejected(String object, String field) {
    ObjectNode report = sample();
    ((ObjectNode) report.at(object)).put(field, "wrong");

    assertThat(violations(SCHEMA, report)).isNotEmpty();
  }

  private static ObjectNode sample() {
    return Json.mapper().valueToTree(SampleReports.fleet(""));
  }

  private static void close(JsonNode schema) {
    schema.forEach(ReportSchemaTest::close);
    if (schema instanceof ObjectNode object && object.has("properties")) {
      object.put("additionalProperties", false);
    }
  }

  private static List<String> violations(JsonNode schema, JsonNode report) {
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(schema)
        .validate(report)
        .stream()
        .map(Object::toString)
        .toList();
  }
}
