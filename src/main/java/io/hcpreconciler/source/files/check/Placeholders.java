package io.hcpreconciler.source.files.check;

import com.google.common.collect.Iterables;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds what a template has left unfilled in the fields that the rules read. */
final class Placeholders {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{|\\{%|\\$\\{\\w");

  private Placeholders() {}

  /** The pointer to the first. */
  static Optional<String> find(Kind kind, JsonNode json) {
    return isInAnyField(json)
        ? CheckedFields.read(kind).stream().flatMap(path -> along(json, "", path)).findFirst()
        : Optional.empty();
  }

  /** One walk settles it for nearly every object. */
  private static boolean isInAnyField(JsonNode node) {
    return isOne(node) || Iterables.any(node, Placeholders::isInAnyField);
  }

  /** To YAML, {{ name }} is a map whose key is a map, and such a key is read as "". */
  private static boolean isOne(JsonNode node) {
    return node.has("") || (node.isString() && PLACEHOLDER.matcher(node.stringValue()).find());
  }

  /** One on the way to a field hides it, and one below it is part of it. */
  private static Stream<String> along(JsonNode node, String pointer, List<String> path) {
    if (isOne(node)) {
      return Stream.of(pointer);
    }
    List<String> rest = path.isEmpty() ? path : path.subList(1, path.size());
    return Json.children(node)
        .filter(each -> path.isEmpty() || node.isArray() || path.get(0).equals(each.getKey()))
        .flatMap(each -> along(each.getValue(), pointer + "/" + each.getKey(), rest));
  }
}
