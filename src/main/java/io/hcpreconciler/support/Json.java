package io.hcpreconciler.support;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Lenient reads of an object's JSON. Releases differ and manifests are written by hand, so a field
 * that is missing or has another type reads as absent instead of failing.
 */
public final class Json {
  /** Most pointers are constants, and parsing one costs more than following it. */
  private static final Map<String, JsonPointer> POINTERS = new ConcurrentHashMap<>();

  private static final int MOST_POINTERS = 2_000;

  private Json() {}

  /** Built on first use, which keeps it out of commands that print and exit. */
  private static final class Shared {
    static final JsonMapper MAPPER =
        JsonMapper.builder()
            .changeDefaultPropertyInclusion(i -> i.withValueInclusion(JsonInclude.Include.NON_NULL))
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();
  }

  public static JsonMapper mapper() {
    return Shared.MAPPER;
  }

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ArrayNode array() {
    return JsonNodeFactory.instance.arrayNode();
  }

  /** The scalar at a JSON pointer, or "". */
  public static String text(JsonNode node, String pointer) {
    JsonNode value = at(node, pointer);
    return value.isValueNode() && !value.isNull() ? value.asString("") : "";
  }

  public static boolean has(JsonNode node, String pointer) {
    JsonNode value = at(node, pointer);
    return !value.isMissingNode() && !value.isNull();
  }

  public static boolean isTrue(JsonNode node, String pointer) {
    return at(node, pointer).booleanValue(false);
  }

  public static OptionalInt integer(JsonNode node, String pointer) {
    JsonNode value = at(node, pointer);
    return value.isNumber() && value.canConvertToInt()
        ? OptionalInt.of(value.asInt())
        : OptionalInt.empty();
  }

  public static Optional<Instant> time(JsonNode node, String pointer) {
    String text = text(node, pointer);
    try {
      return text.isEmpty() ? Optional.empty() : Optional.of(instant(text));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  public static List<JsonNode> list(JsonNode node, String pointer) {
    JsonNode value = at(node, pointer);
    return value.isArray() ? List.copyOf(value.values()) : List.of();
  }

  /** A map of strings such as labels, sorted by key. */
  public static Map<String, String> strings(JsonNode node, String pointer) {
    Map<String, String> strings = new TreeMap<>();
    at(node, pointer).properties().forEach(e -> strings.put(e.getKey(), text(e.getValue(), "")));
    return Collections.unmodifiableMap(strings);
  }

  /** An array's elements or an object's fields, each under its segment of a JSON pointer. */
  public static Stream<Map.Entry<String, JsonNode>> children(JsonNode node) {
    return node.isArray()
        ? IntStream.range(0, node.size()).mapToObj(i -> Map.entry(String.valueOf(i), node.get(i)))
        : node.propertyStream().map(field -> Map.entry(segment(field.getKey()), field.getValue()));
  }

  /** A map key as one segment of a JSON pointer. */
  public static String segment(String key) {
    return key.replace("~", "~0").replace("/", "~1");
  }

  /** The texts of a list, and of the lists in it, as YAML aliases nest them. */
  public static List<String> flattened(JsonNode list) {
    return list.isArray()
        ? list.valueStream().flatMap(each -> flattened(each).stream()).toList()
        : List.of(list.asString());
  }

  private static JsonNode at(JsonNode node, String pointer) {
    JsonPointer parsed = POINTERS.get(pointer);
    if (parsed == null) {
      parsed = JsonPointer.compile(pointer);
      if (POINTERS.size() < MOST_POINTERS) {
        POINTERS.put(pointer, parsed);
      }
    }
    return node.at(parsed);
  }

  /** The general parser took a twenty-fifth of a run, on the one form that Kubernetes writes. */
  private static Instant instant(String text) {
    String form = "0000-00-00T00:00:00Z";
    boolean fits = text.length() == form.length();
    for (int i = 0; fits && i < form.length(); i++) {
      char each = text.charAt(i);
      fits = form.charAt(i) == (each >= '0' && each <= '9' ? '0' : each);
    }
    if (!fits) {
      return OffsetDateTime.parse(text).toInstant();
    }
    IntUnaryOperator pair = at -> Integer.parseInt(text, at, at + 2, 10);
    return LocalDateTime.of(
            Integer.parseInt(text, 0, 4, 10),
            pair.applyAsInt(5),
            pair.applyAsInt(8),
            pair.applyAsInt(11),
            pair.applyAsInt(14),
            pair.applyAsInt(17))
        .toInstant(ZoneOffset.UTC);
  }
}
