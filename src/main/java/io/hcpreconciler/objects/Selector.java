package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A label selector, or one term of a node affinity: requirements that must all hold. */
public record Selector(List<Requirement> requirements) {
  public static final Selector EVERYTHING = new Selector(List.of());

  private static final String KEY = "([A-Za-z0-9][\\w./-]*)";
  private static final Pattern EXISTS = Pattern.compile("(!?)\\s*" + KEY);
  private static final Pattern EQUALS = Pattern.compile(KEY + "\\s*(==|=|!=)\\s*([\\w.-]*)");
  private static final Pattern IN = Pattern.compile(KEY + "\\s+(in|notin)\\s*\\(([\\w.,\\s-]*)\\)");

  private static final String NAME = "[A-Za-z0-9]([\\w.-]{0,61}[A-Za-z0-9])?";
  private static final Pattern VALID_VALUE = Pattern.compile("(" + NAME + ")?");
  private static final Pattern VALID_KEY =
      Pattern.compile("([a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?/)?" + NAME);

  /** A selector that is left out matches nothing, unlike an empty one. */
  private static final Selector NOTHING =
      new Selector(List.of(new Requirement("", "In", List.of())));

  record Requirement(String key, String operator, List<String> values) {
    static Requirement parse(String text) {
      Matcher exists = EXISTS.matcher(text);
      if (exists.matches()) {
        return new Requirement(
            exists.group(2), exists.group(1).isEmpty() ? "Exists" : "DoesNotExist", List.of());
      }
      for (Pattern form : List.of(EQUALS, IN)) {
        Matcher term = form.matcher(text);
        if (term.matches()) {
          return new Requirement(
              term.group(1),
              Set.of("!=", "notin").contains(term.group(2)) ? "NotIn" : "In",
              Arrays.stream(term.group(3).split(",", -1)).map(String::strip).toList());
        }
      }
      throw new IllegalArgumentException(
          "'" + text + "' is not a label selector such as env=prod, env!=dev or 'env in (a,b)'");
    }

    String display() {
      String listed = String.join(",", values);
      return switch (operator) {
        case "In" -> key + (values.size() == 1 ? "=" + listed : " in (" + listed + ")");
        case "NotIn" -> key + (values.size() == 1 ? "!=" + listed : " notin (" + listed + ")");
        case "Exists" -> key;
        case "DoesNotExist" -> "!" + key;
        default -> key + " " + operator + " " + listed;
      };
    }

    Optional<String> flaw() {
      boolean lists = operator.equals("In") || operator.equals("NotIn");
      if (!isKey(key)) {
        return Optional.of("no label can have the key '" + key + "'");
      } else if (!lists && !operator.equals("Exists") && !operator.equals("DoesNotExist")) {
        return Optional.of(key + " has the unknown operator '" + operator + "'");
      } else if (lists == values.isEmpty()) {
        return Optional.of(key + " " + operator + (lists ? " needs values" : " takes no values"));
      }
      return values.stream()
          .filter(value -> !isValue(value))
          .map(value -> "no label can have the value '" + value + "'")
          .findFirst();
    }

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

  /** Reads what {@code kubectl -l} takes, or throws {@link IllegalArgumentException}. */
  public static Selector parse(String text) {
    // Commas inside parentheses separate values, not requirements.
    return text.isBlank()
        ? EVERYTHING
        : new Selector(
            Arrays.stream(text.split(",(?![^(]*\\))", -1))
                .map(String::strip)
                .map(Requirement::parse)
                .toList());
  }

  public static Selector of(Map<String, String> labels) {
    return new Selector(
        new TreeMap<>(labels)
            .entrySet().stream()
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

  /** As {@code kubectl -l} takes it. */
  public String display() {
    return requirements.stream().map(Requirement::display).collect(Collectors.joining(","));
  }

  /** Why Kubernetes does not take it as a label selector. A CRD's schema checks none of this. */
  List<String> flaws() {
    return requirements.stream().flatMap(each -> each.flaw().stream()).toList();
  }

  static boolean isKey(String text) {
    return VALID_KEY.matcher(text).matches();
  }

  static boolean isValue(String text) {
    return VALID_VALUE.matcher(text).matches();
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
