package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A label selector, or one term of a node affinity: requirements that must all hold. */
public record Selector(List<Requirement> requirements) {
  /** A selector that is left out matches nothing, unlike an empty one. */
  private static final Selector NOTHING =
      new Selector(List.of(new Requirement("", "In", List.of())));

  record Requirement(String key, String operator, List<String> values) {
    boolean holds(Optional<String> value) {
      return switch (operator) {
        case "In" -> value.filter(values::contains).isPresent();
        case "NotIn" -> value.filter(values::contains).isEmpty();
        case "Exists" -> value.isPresent();
        case "DoesNotExist" -> value.isEmpty();
        case "Gt" -> compare(value) > 0;
        case "Lt" -> compare(value) < 0;
        default -> false;
      };
    }

    /** 0 unless both sides are numbers. */
    private int compare(Optional<String> value) {
      try {
        return value.isEmpty() || values.size() != 1
            ? 0
            : Long.compare(Long.parseLong(value.get()), Long.parseLong(values.get(0)));
      } catch (NumberFormatException e) {
        return 0;
      }
    }
  }

  public static Selector of(Map<String, String> labels) {
    return new Selector(
        labels.entrySet().stream()
            .map(label -> new Requirement(label.getKey(), "In", List.of(label.getValue())))
            .toList());
  }

  public static Selector ofExpressions(List<JsonNode> expressions) {
    return new Selector(
        expressions.stream()
            .map(
                each ->
                    new Requirement(
                        Json.text(each, "/key"),
                        Json.text(each, "/operator"),
                        Json.list(each, "/values").stream().map(v -> Json.text(v, "")).toList()))
            .toList());
  }

  /** A {@code metav1.LabelSelector}. One that is left out matches nothing; an empty one, all. */
  public static Selector ofLabelSelector(JsonNode selector) {
    return selector.isObject()
        ? new Selector(
            Stream.of(
                    of(Json.strings(selector, "/matchLabels")),
                    ofExpressions(Json.list(selector, "/matchExpressions")))
                .flatMap(part -> part.requirements.stream())
                .toList())
        : NOTHING;
  }

  /**
   * The pods that an anti-affinity term or a spread constraint of a pod with these labels means.
   */
  public static Selector ofTerm(JsonNode term, Map<String, String> own) {
    List<Requirement> all =
        new ArrayList<>(ofLabelSelector(term.path("labelSelector")).requirements);
    all.addAll(ownLabels(Json.list(term, "/matchLabelKeys"), "In", own));
    all.addAll(ownLabels(Json.list(term, "/mismatchLabelKeys"), "NotIn", own));
    return new Selector(List.copyOf(all));
  }

  public boolean isEmpty() {
    return requirements.isEmpty();
  }

  public boolean matches(Map<String, String> labels) {
    return requirements.stream().allMatch(r -> r.holds(Optional.ofNullable(labels.get(r.key))));
  }

  public boolean matches(Node node) {
    return requirements.stream().allMatch(r -> r.holds(node.label(r.key)));
  }

  private static List<Requirement> ownLabels(
      List<JsonNode> keys, String operator, Map<String, String> own) {
    return keys.stream()
        .map(key -> Json.text(key, ""))
        .filter(own::containsKey)
        .map(key -> new Requirement(key, operator, List.of(own.getOrDefault(key, ""))))
        .toList();
  }
}
