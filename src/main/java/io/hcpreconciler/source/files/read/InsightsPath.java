package io.hcpreconciler.source.files.read;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.support.Json;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** An Insights archive leaves the kind out of some objects, and tells it by their paths. */
final class InsightsPath {
  private static final Pattern FILE = Pattern.compile(".*/config/([a-z]+)(?:/[^/]+)?\\.json");

  /** Not its pods: it holds only some of them, and the rules count pods. */
  private static final Map<String, Kind> KINDS =
      Map.of(
          "version",
          Kind.CLUSTER_VERSION,
          "infrastructure",
          Kind.INFRASTRUCTURE,
          "ingress",
          Kind.INGRESS_CONFIG,
          "node",
          Kind.NODE);

  private InsightsPath() {}

  /** Only for what a server has stored: other programs have config folders too. */
  static Optional<Kind> kindOf(String path, JsonNode object) {
    Matcher file = FILE.matcher(path);
    return file.matches() && Json.has(object, "/metadata/resourceVersion")
        ? Optional.ofNullable(KINDS.get(file.group(1)))
        : Optional.empty();
  }
}
