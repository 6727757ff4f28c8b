package io.hcpreconciler.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.SafeText;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.util.JsonGeneratorDelegate;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** SARIF 2.1.0, for code scanning: a result for each open finding. */
final class SarifReport {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private final Path base;
  private final List<String> ruleIds;

  private SarifReport(Report report, Path base) {
    this.base = base;
    this.ruleIds = report.rules().stream().map(RuleInfo::id).toList();
  }

  /** Files under {@code base} get relative addresses, which is what code hosts match on. */
  static void write(Report report, Path base, Writer out) throws IOException {
    ObjectNode log = Json.object().put("$schema", SCHEMA).put("version", "2.1.0");
    new SarifReport(report, base).run(log.putArray("runs").addObject(), report);
    ObjectWriter writer =
        Json.mapper()
            .writerWithDefaultPrettyPrinter()
            .without(StreamWriteFeature.AUTO_CLOSE_TARGET);
    try (JsonGenerator json =
        new JsonGeneratorDelegate(writer.createGenerator(out)) {
          @Override
          public JsonGenerator writeString(String text) {
            return super.writeString(SafeText.printable(text));
          }
        }) {
      writer.writeValue(json, log);
    }
    out.write("\n");
  }

  private void run(ObjectNode run, Report report) {
    ObjectNode driver = run.putObject("tool").putObject("driver");
    driver.put("name", "hcp-reconciler").put("version", report.run().version());
    ArrayNode rules = driver.putArray("rules");
    for (RuleInfo rule : report.rules()) {
      ObjectNode json = rules.addObject().put("id", rule.id());
      json.putObject("shortDescription").put("text", SafeText.oneLine(rule.summary()));
      json.putObject("help").put("text", "`hcp-reconciler rules " + rule.id() + "` explains it.");
    }
    invocation(run.putArray("invocations").addObject(), report);
    run.putPOJO("results", results(report, cluster -> cluster.open().stream()));
    ObjectNode properties = run.putObject("properties");
    properties(properties, report);
    // GitHub ignores `suppressions`, and opens an alert for every result.
    properties.putPOJO(
        "waived",
        results(report, cluster -> cluster.findings().stream().filter(f -> f.waived() != null)));
  }

  /** A stream, so that each is made only as it is written. */
  private Stream<ObjectNode> results(
      Report report, Function<ClusterReport, Stream<Finding>> findings) {
    return report.clusters().stream()
        .flatMap(cluster -> findings.apply(cluster).map(each -> result(report, cluster, each)));
  }

  /** SARIF has no place of its own for either. */
  private static void properties(ObjectNode properties, Report report) {
    properties.set("incidents", Json.mapper().valueToTree(report.incidents()));
    ArrayNode clusters = properties.putArray("clusters");
    report
        .clusters()
        .forEach(
            cluster ->
                describe(clusters.addObject().put("id", Wording.title(report, cluster)), cluster));
  }

  private static ObjectNode describe(ObjectNode properties, ClusterReport cluster) {
    properties.put("health", cluster.health().kebab());
    return cluster.hub() == null ? properties : properties.put("hub", cluster.hub());
  }

  private void invocation(ObjectNode invocation, Report report) {
    invocation.put("executionSuccessful", report.summary().incomplete() == 0);
    invocation.put("startTimeUtc", report.run().startedAt().toString());
    invocation.put("endTimeUtc", report.run().finishedAt().toString());
    invocation.putPOJO(
        "toolExecutionNotifications",
        Stream.concat(
            report.unread().stream().map(this::note),
            report.clusters().stream().flatMap(cluster -> notes(report, cluster))));
  }

  private ObjectNode note(Unread file) {
    ObjectNode note = note("error", file.display());
    place(note.putArray("locations").addObject(), file.file(), file.line());
    return note;
  }

  private static Stream<ObjectNode> notes(Report report, ClusterReport cluster) {
    String level = cluster.status() == ClusterReport.Status.INCOMPLETE ? "error" : "note";
    return Wording.uncheckedByReason(cluster).entrySet().stream()
        .map(
            each ->
                note(
                    level,
                    "%s: %s. Unchecked: %s"
                        .formatted(
                            name(report, cluster),
                            each.getKey(),
                            String.join(", ", each.getValue()))));
  }

  private static ObjectNode note(String level, String text) {
    ObjectNode note = Json.object().put("level", level);
    message(note, text);
    return note;
  }

  private ObjectNode result(Report report, ClusterReport cluster, Finding finding) {
    ObjectNode result = Json.object();
    Optional<Incident> incident = report.incidentOf(cluster.rootOf(finding));
    result.put("ruleId", finding.rule());
    if (ruleIds.contains(finding.rule())) {
      result.put("ruleIndex", ruleIds.indexOf(finding.rule()));
    }
    result.put("level", finding.severity() == Severity.INFO ? "note" : finding.severity().kebab());
    message(
        result,
        Wording.describe(name(report, cluster), cluster, finding)
            + incident
                .map(each -> "\nPart of an incident: " + SafeText.oneLine(each.message()))
                .orElse(""));
    ObjectNode properties = describe(result.putObject("properties"), cluster);
    incident.ifPresent(each -> properties.put("incident", each.id()));
    ObjectNode location = result.putArray("locations").addObject();
    if (finding.source() != null) {
      place(location, finding.source().file(), finding.source().line());
    }
    location
        .putArray("logicalLocations")
        .addObject()
        .put("name", finding.object().name())
        .put("fullyQualifiedName", name(report, cluster) + ": " + finding.object().display())
        .put("kind", "resource");
    result.putObject("partialFingerprints").put("hcpReconciler/v1", finding.fingerprint());
    if (finding.waived() != null) {
      result
          .putArray("suppressions")
          .addObject()
          .put("kind", "external")
          .put("justification", finding.waived());
    }
    return result;
  }

  /** A result from files has its place to tell it from a namesake's. */
  private static String name(Report report, ClusterReport cluster) {
    return cluster.hub() == null ? cluster.id() : Wording.title(report, cluster);
  }

  private void place(ObjectNode location, String file, @Nullable Integer line) {
    ObjectNode physical = location.putObject("physicalLocation");
    physical.putObject("artifactLocation").put("uri", uri(file));
    if (line != null && line > 0) {
      physical.putObject("region").put("startLine", line);
    }
  }

  private String uri(String file) {
    String prefix = base + File.separator;
    String path =
        (file.startsWith(prefix) ? file.substring(prefix.length()) : file)
            .replace(File.separatorChar, '/')
            .replaceFirst("^(\\./)+", "");
    String encoded = URLEncoder.encode(path, UTF_8).replace("+", "%20").replace("%2F", "/");
    return path.startsWith("/") ? "file://" + encoded : encoded;
  }

  /** Even in plain text, SARIF reads braces as placeholders and [a](b) as a link. */
  private static void message(ObjectNode parent, String text) {
    String literal =
        SafeText.printable(text).replace("{", "{{").replace("}", "}}").replace("](", "] (");
    parent.putObject("message").put("text", literal);
  }
}
