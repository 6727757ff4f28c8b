package io.hcpreconciler.io.yaml;

import io.hcpreconciler.support.Json;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One value that was read, and the lines that its fields are on. */
public final class Document {
  /** A key or list element. Pointers are spelt out only for the few objects that need them. */
  record Field(@Nullable Field parent, String key, int line) {
    int length() {
      return (parent == null ? 0 : parent.length()) + 1 + key.length();
    }

    String pointer() {
      return (parent == null ? "" : parent.pointer()) + "/" + Json.segment(key);
    }
  }

  /**
   * A fault that leaves the rest readable, such as a repeated key.
   *
   * @param pointer the field at fault. Unlike the reason, it is the file's own text.
   */
  public record Flaw(int line, String reason, String pointer) {
    static final String REPEATED_KEY = "a key is repeated (duplicate key)";

    public boolean isTemplate() {
      return reason.equals(YamlException.TEMPLATE);
    }

    public boolean isRepeatedKey() {
      return reason.equals(REPEATED_KEY);
    }
  }

  /** Each pointer repeats all the keys above it, which long keys would make very costly. */
  private static final int MAX_POINTER = 200;

  private final JsonNode json;
  private final int line;
  private final List<Field> fields;
  private final @Nullable Flaw flaw;
  private @Nullable NavigableMap<String, Integer> lines;

  Document(JsonNode json, int line, List<Field> fields, @Nullable Flaw flaw) {
    this.json = json;
    this.line = line;
    this.fields = fields;
    this.flaw = flaw;
  }

  public JsonNode json() {
    return json;
  }

  public int line() {
    return line;
  }

  /** The first one. A caller that uses the value must not pass over it. */
  public Optional<Flaw> flaw() {
    return Optional.ofNullable(flaw);
  }

  /** The line of each field, by JSON pointer. What an alias brought in has none of its own. */
  public NavigableMap<String, Integer> fieldLines() {
    if (lines == null) {
      NavigableMap<String, Integer> all = new TreeMap<>();
      fields.stream()
          .filter(field -> field.length() <= MAX_POINTER)
          .forEach(field -> all.put(field.pointer(), field.line()));
      lines = Collections.unmodifiableNavigableMap(all);
    }
    return lines;
  }
}
