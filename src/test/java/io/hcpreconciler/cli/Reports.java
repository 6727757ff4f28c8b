package io.hcpreconciler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Boils a JSON report down to what a test compares. */
public final class Reports {
  private Reports() {}

  /** "cluster rule" for each finding, and "cluster rule <- cause's rule" for a symptom. */
  public static List<String> rules(JsonNode report) {
    List<String> lines = new ArrayList<>();
    for (JsonNode cluster : report.path("clusters")) {
      Map<String, String> byFingerprint = new HashMap<>();
      cluster
          .path("findings")
          .forEach(
              f -> byFingerprint.put(f.path("fingerprint").asString(), f.path("rule").asString()));
      for (JsonNode finding : cluster.path("findings")) {
        lines.add(
            cluster.path("id").asString()
                + " "
                + finding.path("rule").asString()
                + (finding.has("causedBy")
                    ? " <- " + byFingerprint.get(finding.path("causedBy").asString())
                    : ""));
      }
    }
    return lines;
  }

  /**
   * Every cluster in full, but for the time at which it was read and the options that commands
   * repeat.
   */
  public static JsonNode clusters(JsonNode report) {
    JsonNode clusters = report.path("clusters").deepCopy();
    clusters.forEach(cluster -> ((ObjectNode) cluster).remove("readAt"));
    clusters.findValues("remedy").forEach(remedy -> ((ObjectNode) remedy).remove("command"));
    return clusters;
  }

  public static JsonNode cluster(JsonNode report, String id) {
    return clusterWith(report, "id", id);
  }

  static JsonNode clusterWith(JsonNode report, String field, String value) {
    return report
        .path("clusters")
        .valueStream()
        .filter(cluster -> cluster.path(field).asString().equals(value))
        .findFirst()
        .orElseThrow();
  }

  public static String status(JsonNode report, String id) {
    return cluster(report, id).path("status").asString();
  }

  /** Checks for the designed exit code, one line that says why, and nothing else. */
  public static void assertRefused(Result result, int exit, String... words) {
    result.expectExit(exit);
    assertThat(result.stderr())
        .hasLineCount(1)
        .startsWith("hcp-reconciler: ")
        .contains(words)
        .doesNotContain("Exception");
    assertThat(result.stdout()).isEmpty();
  }
}
