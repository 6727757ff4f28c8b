package io.hcpreconciler.released;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import tools.jackson.databind.JsonNode;

/** What commit 5cca74b wrote or shipped. The files are never regenerated: users hold their like. */
final class Released {
  /** The management cluster that the state and the report are about. */
  static final String SERVER = "https://api.management.invalid:6443";

  private Released() {}

  static Path file(String name) {
    return Path.of("src/test/resources/released/5cca74b", name).toAbsolutePath();
  }

  /**
   * Run 1 is a plan. Run 2 unpinned {@code clusters/pinned}. Run 3 was killed after the server had
   * evicted a pod of {@code clusters/rebooted}, and before its answer came.
   */
  static void unpackState(Path folder) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file("state.mv.db.gz")))) {
      Files.copy(in, Files.createDirectories(folder).resolve("state.mv.db"));
    }
  }

  /** "fingerprint cluster rule" for each finding. */
  static List<String> findings(JsonNode report) {
    List<String> lines = new ArrayList<>();
    for (JsonNode cluster : report.path("clusters")) {
      for (JsonNode finding : cluster.path("findings")) {
        lines.add(
            String.join(
                " ",
                finding.path("fingerprint").asString(),
                cluster.path("id").asString(),
                finding.path("rule").asString()));
      }
    }
    return lines;
  }
}
