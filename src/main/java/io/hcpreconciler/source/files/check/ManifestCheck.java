package io.hcpreconciler.source.files.check;

import io.hcpreconciler.objects.Authored;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.source.files.check.CheckedFields.Field;
import io.hcpreconciler.support.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Finds what an API server would refuse or drop in a hand-written object. The rules read leniently,
 * so to them a misspelt {@code Ignition} would be a missing one.
 */
public final class ManifestCheck {
  /** One mistake, at a JSON pointer. */
  public record Mistake(String pointer, String reason) {}

  /** What people write by hand, and what findings point into. */
  public static final Set<Kind> AUTHORED = Authored.KINDS;

  /** The kinds that people bring to be checked, and whose names nothing else resembles. */
  public static final List<Kind> DISTINCTIVE =
      List.of(Kind.HOSTED_CLUSTER, Kind.NODE_POOL, Kind.INGRESS_CONTROLLER);

  private static final Pattern VERSION = Pattern.compile(".*/v\\d+((alpha|beta)\\d+)?");
  private static final int MAX_QUOTED = 60;

  private ManifestCheck() {}

  public static Optional<Mistake> check(@Nullable Kind kind, JsonNode json) {
    if (kind == null) {
      return checkUnknown(json);
    }
    if (!AUTHORED.contains(kind)) {
      return json.hasNonNull("metadata") && !json.path("metadata").isObject()
          ? mistake("/metadata", "metadata must be a map")
          : Optional.empty();
    }
    boolean stored = Json.has(json, "/metadata/uid");
    return (stored ? Optional.<Mistake>empty() : placeholder(kind, json))
        .or(() -> checkIdentity(kind, json))
        .or(
            () ->
                CheckedFields.of(kind).stream()
                    .flatMap(field -> follow(json, "", field, 0, stored).stream())
                    .findFirst());
  }

  /** Passing over a mistyped kind would report its cluster as not there, and so as fine. */
  private static Optional<Mistake> checkUnknown(JsonNode json) {
    String kindKey = keyLike(json, "kind").orElse("kind");
    String versionKey = keyLike(json, "apiVersion").orElse("apiVersion");
    String kind = json.path(kindKey).asString("");
    String apiVersion = json.path(versionKey).asString("");
    String group = apiVersion.replaceFirst("/.*", "");

    for (Kind meant : DISTINCTIVE) {
      boolean likeGroup =
          apiVersion.isEmpty() ? json.has("metadata") : Spelling.isWithin(group, meant.group(), 3);
      if (likeGroup
          && (kind.isEmpty() ? looksLike(meant, json) : Spelling.isNear(kind, meant.kind()))) {
        if (!kindKey.equals("kind") || !versionKey.equals("apiVersion")) {
          return kindKey.equals("kind")
              ? misspeltKey("", versionKey, "apiVersion")
              : misspeltKey("", kindKey, "kind");
        }
        return kind.equals(meant.kind())
            ? misspelt("/apiVersion", apiVersion, meant.apiVersion())
            : misspelt("/kind", kind, meant.kind());
      }
    }
    return Arrays.stream(Kind.values())
        .filter(
            meant ->
                meant.kind().equalsIgnoreCase(kind)
                    && meant.apiVersion().equalsIgnoreCase(apiVersion))
        .findFirst()
        .flatMap(
            meant ->
                mistake(
                    "/kind",
                    "write apiVersion: " + meant.apiVersion() + " and kind: " + meant.kind()));
  }

  private static boolean looksLike(Kind kind, JsonNode json) {
    return json.has("apiVersion")
        && (kind == Kind.NODE_POOL) == Json.has(json, "/spec/clusterName");
  }

  private static Optional<Mistake> checkIdentity(Kind kind, JsonNode json) {
    String apiVersion = Json.text(json, "/apiVersion");
    if (!VERSION.matcher(apiVersion).matches()) {
      return misspelt("/apiVersion", apiVersion, kind.apiVersion());
    }
    if (Json.text(json, "/metadata/name").isEmpty()) {
      return mistake("/metadata", "this " + kind.kind() + " has no metadata.name");
    }
    return Stream.of("/metadata/name", "/metadata/namespace", "/spec/clusterName")
        .filter(pointer -> Json.has(json, pointer) && !json.at(pointer).isString())
        .findFirst()
        .flatMap(pointer -> mistake(pointer, dotted(pointer) + " must be text; put it in quotes"));
  }

  private static Optional<Mistake> placeholder(Kind kind, JsonNode json) {
    return Placeholders.find(kind, json)
        .flatMap(pointer -> mistake(pointer, "this is an unrendered template; render it first"));
  }

  private static Optional<Mistake> follow(
      JsonNode node, String pointer, Field field, int depth, boolean stored) {
    if (node.isNull() || node.isMissingNode()) {
      return Optional.empty();
    }
    if (depth == field.path().size()) {
      return checkValue(node, pointer, field, stored);
    }
    String key = field.path().get(depth);
    if (key.equals("*")) {
      return node.isArray()
          ? IntStream.range(0, node.size())
              .mapToObj(i -> follow(node.get(i), pointer + "/" + i, field, depth + 1, stored))
              .flatMap(Optional::stream)
              .findFirst()
          : mistake(pointer, dotted(pointer) + " must be a list");
    }
    if (!node.isObject()) {
      return mistake(pointer, dotted(pointer) + " must be a map");
    }
    return node.has(key)
        ? follow(node.get(key), pointer + "/" + key, field, depth + 1, stored)
        : keyLike(node, key).flatMap(written -> misspeltKey(pointer, written, key));
  }

  private static Optional<Mistake> checkValue(
      JsonNode value, String pointer, Field field, boolean stored) {
    return switch (field.shape()) {
      case ANY -> Optional.empty();
      case NUMBER ->
          value.isNumber() && value.canConvertToExactIntegral()
              ? Optional.empty()
              : mistake(pointer, dotted(pointer) + " must be a whole number, without quotes");
      case CHOICE, OPEN_CHOICE -> {
        String word = value.asString("");
        // What an API server has stored is valid there, even if it is new to us.
        boolean unknown =
            field.shape() == CheckedFields.Shape.CHOICE
                && !stored
                && !word.isEmpty()
                && !field.words().contains(word);
        yield Spelling.meant(word, field.words())
            .flatMap(meant -> misspelt(pointer, word, meant))
            .or(
                () ->
                    unknown
                        ? mistake(
                            pointer,
                            dotted(pointer)
                                + " is "
                                + quote(word)
                                + ", which is not one of "
                                + String.join(", ", field.words()))
                        : Optional.empty());
      }
    };
  }

  private static Optional<String> keyLike(JsonNode map, String key) {
    return map.has(key)
        ? Optional.of(key)
        : map.propertyNames().stream().filter(name -> Spelling.isWithin(name, key, 1)).findFirst();
  }

  private static Optional<Mistake> misspeltKey(String parent, String written, String meant) {
    return mistake(
        parent + "/" + Json.segment(written),
        "unknown field " + quote(written) + "; did you mean " + meant + "?");
  }

  private static Optional<Mistake> misspelt(String pointer, String written, String meant) {
    return mistake(
        pointer,
        dotted(pointer)
            + " is "
            + (written.isEmpty() ? "missing" : quote(written))
            + "; did you mean "
            + meant
            + "?");
  }

  private static Optional<Mistake> mistake(String pointer, String reason) {
    return Optional.of(new Mistake(pointer, reason));
  }

  private static String dotted(String pointer) {
    return pointer.substring(1).replaceAll("/(\\d+)", "[$1]").replace('/', '.');
  }

  private static String quote(String word) {
    return "'" + (word.length() > MAX_QUOTED ? word.substring(0, MAX_QUOTED) + "..." : word) + "'";
  }
}
