package io.hcpreconciler.report;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.io.yaml.Encoding;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.objects.HiddenCredentials;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The report as {@code report.json} and {@code -o json} hold it. */
public final class JsonReport {
  public static final String FILE = "report.json";

  private static final long MAX_BYTES = 1L << 30;

  private JsonReport() {}

  /** Indented, with a final newline. */
  public static String write(Object value) {
    return indented().writeValueAsString(value) + "\n";
  }

  /** The same, as it goes. */
  public static void write(Object value, Writer out) {
    try (JsonGenerator json =
        indented().without(StreamWriteFeature.AUTO_CLOSE_TARGET).createGenerator(out)) {
      json.writePOJO(value).writeRaw('\n');
    }
  }

  private static ObjectWriter indented() {
    DefaultIndenter indent = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("")
            .withObjectEmptySeparator("");
    return Json.mapper()
        .writer()
        .with(
            new DefaultPrettyPrinter(separators)
                .withArrayIndenter(indent)
                .withObjectIndenter(indent));
  }

  /**
   * Reads a report, or the one in an output folder. Its contents are still somebody's claim, and an
   * older release may have left credentials in it.
   */
  public static Report read(Path given) {
    Path file = Files.isDirectory(given) ? given.resolve(FILE) : given;
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new BadInput(file + " is larger than " + (MAX_BYTES >> 20) + " MiB");
      }
      ObjectNode json = Json.object();
      List<ClusterReport> clusters = new ArrayList<>();
      // A reviewer declines a finding by deleting it or commenting it out, which can leave a comma.
      ObjectReader lenient =
          Json.mapper()
              .reader()
              .withFeatures(
                  JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
              .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
      try (InputStream bytes = Files.newInputStream(file);
          JsonParser parser = lenient.createParser(Encoding.strictReader(bytes))) {
        boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
        while (isObject && parser.nextName() != null) {
          String field = parser.currentName();
          // One at a time: as one tree, a large fleet's would take ten times the file's size.
          if (parser.nextToken() == JsonToken.START_ARRAY
              && field.equals("clusters")
              && isReport(json)) {
            json.putArray(field);
            clusters.clear();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
              clusters.add(cluster(file, lenient.readTree(parser), clusters.size()));
            }
          } else {
            json.set(field, lenient.readTree(parser));
          }
        }
        if (isObject && parser.nextToken() != null) {
          throw new StreamReadException(parser, "text after the report");
        }
      }
      if (!isReport(json)) {
        throw new BadInput(file + " is not a report: its apiVersion is not " + Report.API_VERSION);
      }
      require(file, json, "", "run.id run.startedAt run.finishedAt summary clusters unread rules");
      // Those that stood before the apiVersion.
      if (json.get("clusters") instanceof ArrayNode early) {
        early.forEach(each -> clusters.add(cluster(file, each, clusters.size())));
        early.removeAll();
      }
      for (JsonNode late : Json.list(json, "/notBack")) {
        require(file, late, "a notBack's ", "cluster reason");
      }
      if (Json.has(json, "/sinceLastRun")) {
        require(file, json, "", "sinceLastRun.finishedAt sinceLastRun.found sinceLastRun.cured");
      }
      if (Json.has(json, "/simulation")) {
        require(
            file,
            json.path("simulation"),
            "the simulation's ",
            "scenario.drain scenario.loseNodes scenario.loseZones verdict first nodes");
        Json.list(json, "/simulation/nodes")
            .forEach(node -> require(file, node, "a node's ", "name drain takesDown"));
      }
      // They follow from the findings, which a reviewer may have cut.
      json.remove("incidents");
      HiddenCredentials.hideInStored(json);
      return Json.mapper().treeToValue(json, Report.class).withClusters(List.copyOf(clusters));
    } catch (IOException | JacksonIOException e) {
      throw new BadInput("cannot read " + file + ": " + Failures.describe(e), e);
    } catch (JacksonException e) {
      int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
      String path =
          e.getPath().stream()
              .map(
                  at ->
                      at.getPropertyName() != null
                          ? at.getPropertyName()
                          : String.valueOf(at.getIndex()))
              .collect(Collectors.joining("/"));
      throw new BadInput(
          file
              + (line > 0 ? ":" + line : "")
              + (path.isEmpty() ? " is not valid JSON" : " has an invalid value at " + path),
          e);
    } catch (YamlException e) {
      throw new BadInput(file + ": " + e.reason(), e);
    }
  }

  private static boolean isReport(JsonNode json) {
    return Json.text(json, "/apiVersion").equals(Report.API_VERSION);
  }

  private static ClusterReport cluster(Path file, JsonNode cluster, int index) {
    require(file, cluster, "a cluster's ", "id type readAt status unchecked findings");
    for (JsonNode finding : Json.list(cluster, "/findings")) {
      require(file, finding, "a finding's ", "fingerprint rule severity message");
      require(file, finding, "a finding's ", "object.api object.kind object.name");
      if (Json.has(finding, "/shared")) {
        require(
            file,
            finding,
            "a finding's ",
            "shared.key shared.message shared.remedy.mode shared.remedy.summary");
        require(
            file,
            finding,
            "a finding's ",
            "shared.object.api shared.object.kind shared.object.name");
      }
      if (Json.has(finding, "/remedy")) {
        require(file, finding, "a finding's ", "remedy.mode remedy.summary");
        for (JsonNode step : Json.list(finding, "/remedy/steps")) {
          require(file, step, "a step's ", "object.api object.kind object.name");
        }
      }
    }
    HiddenCredentials.hideInStored(cluster);
    try {
      return Json.mapper().treeToValue(cluster, ClusterReport.class);
    } catch (JacksonException e) {
      throw e.prependPath(List.class, index).prependPath(Report.class, "clusters");
    }
  }

  private static void require(Path file, JsonNode json, String whose, String fields) {
    for (String field : fields.split(" ", -1)) {
      if (!Json.has(json, "/" + field.replace('.', '/'))) {
        throw new BadInput(file + " is not a whole report: " + whose + field + " is missing");
      }
    }
  }
}
