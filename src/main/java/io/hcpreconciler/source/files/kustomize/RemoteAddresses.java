package io.hcpreconciler.source.files.kustomize;

import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Kustomize has no offline mode, and takes an address wherever it takes a path. So every text is
 * suspect, but for those in the fields that are known to be data.
 */
final class RemoteAddresses {
  private static final String ADDRESS =
      "\\s*(git::|gh:|https?:|[a-z][a-z0-9+.-]*://|[\\w.-]+@|github\\.com[:/])";
  private static final Pattern REMOTE = Pattern.compile("(?i)" + ADDRESS);

  /** A generator's files may be written KEY=PATH. */
  private static final Pattern REMOTE_FILE = Pattern.compile("(?i)([^=]*=)?" + ADDRESS);

  /** What kustomize's parser could read otherwise than ours. */
  private static final Pattern DISGUISE = Pattern.compile("!![a-z%]|!<|%TAG|<<[\"']?\\s*:");

  private static final Set<String> DATA =
      Set.of(
          "metadata",
          "labels",
          "annotations",
          "commonLabels",
          "commonAnnotations",
          "images",
          "imageTags",
          "literals",
          "patch",
          "target",
          "targets",
          "source",
          "sourceValue",
          "helmCharts");

  private RemoteAddresses() {}

  static boolean mayBeDisguised(String text) {
    return DISGUISE.matcher(text).find();
  }

  /** Their JSON pointers. */
  static List<String> in(JsonNode json) {
    return below(json, "").toList();
  }

  private static Stream<String> below(JsonNode node, String pointer) {

    Pattern remote = pointer.startsWith("/patchesStrategicMerge/") ? REMOTE : REMOTE_FILE;
    return remote.matcher(node.stringValue("")).lookingAt()
        ? Stream.of(pointer)
        : Json.children(node)
            .filter(field -> !DATA.contains(field.getKey()))
            .flatMap(field -> below(field.getValue(), pointer + "/" + field.getKey()));
  }
}
