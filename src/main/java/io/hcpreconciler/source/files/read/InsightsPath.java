package io.hcpreconciler.source.files.read;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** An Insights archive leaves the kind out of some objects, and tells it by their paths. */
final class InsightsPath {
  private static final Pattern FILE = Pattern.compile(".*/config/([a-z]+)(?:/[^/]+)?\\.json");
  private static final Pattern POD = Pattern.compile("(.*/config/pod)/[^/]+/[^/]+\\.json");

  private static final Map<String, Kind> KINDS =
      Map.of(
          "version", Kind.CLUSTER_VERSION,
          "infrastructure", Kind.INFRASTRUCTURE,
          "ingress", Kind.INGRESS_CONFIG,
          "clusteroperator", Kind.CLUSTER_OPERATOR,
          "node", Kind.NODE);

  private InsightsPath() {}

  /** It holds only some pods, mostly unwell ones, and the rules count pods. One line says so. */
  static void setPodsAside(List<FileContents> files) {
    Set<String> configs =
        files.stream()
            .filter(
                file -> !file.objects().isEmpty() && FILE.matcher(file.entry().path()).matches())
            .map(file -> file.entry().path().replaceFirst("(.*/config)/.*", "$1"))
            .collect(Collectors.toSet());
    Map<InputFile, Integer> counts = new LinkedHashMap<>();
    files.removeIf(
        file -> {
          Matcher pod = POD.matcher(file.entry().path());
          if (file.entry().named()
              || !pod.matches()
              || !configs.contains(InputFile.parent(pod.group(1)))) {
            return false;
          }
          String name = InputFile.parent(InputFile.parent(file.entry().name()));
          counts.merge(new InputFile(pod.group(1), name, false), 1, Integer::sum);
          return true;
        });
    counts.forEach(
        (folder, count) ->
            files.add(
                FileContents.notice(
                    folder,
                    null,
                    Words.count(count, "pod")
                        + " not read: an Insights archive holds only some pods, mostly unwell ones;"
                        + " look at them, or take a must-gather")));
  }

  /** Only for what a server has stored: other programs have config folders too. */
  static Optional<Kind> kindOf(String path, JsonNode object) {
    Matcher file = FILE.matcher(path);
    return file.matches() && Json.has(object, "/metadata/resourceVersion")
        ? Optional.ofNullable(KINDS.get(file.group(1)))
        : Optional.empty();
  }
}
