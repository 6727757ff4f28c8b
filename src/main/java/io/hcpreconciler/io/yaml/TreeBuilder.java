package io.hcpreconciler.io.yaml;

import io.hcpreconciler.io.yaml.Document.Field;
import io.hcpreconciler.io.yaml.Document.Flaw;
import io.hcpreconciler.io.yaml.Tokens.Token;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds the documents of one stream from tokens, within the limits on depth, size and aliases. */
final class TreeBuilder {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_VALUES = 300_000;

  /** Counts what anchors hold on to and what aliases copy, over the whole stream. */
  private static final int MAX_ALIASED_VALUES = 500_000;

  private static final int CHARS_PER_VALUE = 64;
  private static final int MAX_KEY_CHARS = 10_000;

  private final Sections sections;
  private final YamlReader.Listener listener;
  private final boolean streamsItems;
  private final Map<String, JsonNode> anchors = new HashMap<>();
  private List<Field> fields = new ArrayList<>();
  private @Nullable Flaw flaw;
  private int values;
  private int aliased;

  TreeBuilder(Sections sections, YamlReader.Listener listener, boolean streamsItems) {
    this.sections = sections;
    this.listener = listener;
    this.streamsItems = streamsItems;
  }

  void readSection() {
    Tokens in = sections.tokens();
    anchors.clear();
    for (Token token = in.next(); token != Token.NO_MORE; token = in.next()) {
      Document document = document(in, token, streamsItems);
      if (!document.json().isNull()) {
        listener.document(document);
      }
    }
  }

  private Document document(Tokens in, Token first, boolean streaming) {
    fields = new ArrayList<>();
    flaw = null;
    values = 0;
    int line = in.line();
    JsonNode json;
    if (streaming && first == Token.LIST) {
      json = items(in, Json.object());
    } else {
      json = streaming && first == Token.MAP ? map(in, null, 0, true) : value(in, first, null, 0);
    }
    sections.objectEnded();
    return new Document(json, line, fields, flaw);
  }

  /** Hands each element over and keeps none, so a List of any length takes the room of one. */
  private ArrayNode items(Tokens in, ObjectNode listSoFar) {
    List<Field> listFields = fields;
    Flaw listFlaw = flaw;
    int listValues = values;
    for (Token token = in.next(); token != Token.END; token = in.next()) {
      listener.item(document(in, token, false), listSoFar);
    }
    fields = listFields;
    flaw = listFlaw;
    values = listValues;
    return Json.array();
  }

  private JsonNode value(Tokens in, Token token, @Nullable Field at, int depth) {
    requireDepth(in, depth);
    if (++values > MAX_VALUES) {
      throw YamlException.pastLimit(in.line(), "one object has more than 300,000 values");
    }
    String anchor = in.anchor();
    JsonNode value =
        switch (token) {
          case MAP -> map(in, at, depth, false);
          case LIST -> list(in, at, depth);
          case SCALAR -> in.value();
          case ALIAS -> copy(in, anchored(in), depth);
          case END, NO_MORE -> throw new YamlException(in.line(), "a value is missing");
        };
    if (anchor != null && token != Token.ALIAS) {
      anchors.put(anchor, copy(in, value, depth));
    }
    return value;
  }

  private ArrayNode list(Tokens in, @Nullable Field at, int depth) {
    ArrayNode list = Json.array();
    for (Token token = in.next(); token != Token.END; token = in.next()) {
      list.add(value(in, token, field(at, String.valueOf(list.size()), in.line()), depth + 1));
    }
    return list;
  }

  private ObjectNode map(Tokens in, @Nullable Field at, int depth, boolean streaming) {
    ObjectNode map = Json.object();
    List<JsonNode> merged = new ArrayList<>(0);
    for (Token token = in.next(); token != Token.END; token = in.next()) {
      int line = in.line();
      boolean merge = in.isMergeKey();
      Field field = field(at, key(in, token, at, depth), line);
      if (map.has(field.key())) {
        flag(line, Flaw.REPEATED_KEY, field);
      }
      Token first = in.next();
      if (merge) {
        JsonNode source = value(in, first, field, depth + 1);
        (source.isArray() ? source.values() : List.of(source)).forEach(merged::add);
        if (!(source.isArray() ? source.path(0) : source).isObject()) {
          flag(line, "<< can only merge maps", field);
        }
      } else if (streaming && first == Token.LIST && field.key().equals("items")) {
        map.set(field.key(), items(in, map));
      } else {
        map.set(field.key(), value(in, first, field, depth + 1));
      }
    }
    merged.forEach(
        from -> from.properties().forEach(p -> map.putIfAbsent(p.getKey(), p.getValue())));
    return map;
  }

  private String key(Tokens in, Token token, @Nullable Field at, int depth) {
    if (token == Token.SCALAR && in.anchor() == null) {
      return in.text();
    }
    int line = in.line();
    JsonNode key = value(in, token, at, depth + 1);
    if (key.isContainer()) {
      // To YAML, {{ name }} is a map whose key is a map.
      flag(line, key.isObject() ? YamlException.TEMPLATE : "a key is a list", at);
    }
    return key.asString("");
  }

  private JsonNode anchored(Tokens in) {
    JsonNode value = anchors.get(in.anchor());
    if (value == null) {
      throw new YamlException(
          in.line(),
          "not valid YAML: an alias has no anchor above it; a value that starts with * needs"
              + " quotes");
    }
    return value;
  }

  private JsonNode copy(Tokens in, JsonNode value, int depth) {
    charge(in, value, depth);
    return value.deepCopy();
  }

  private void charge(Tokens in, JsonNode value, int depth) {
    requireDepth(in, depth);
    aliased += 1 + value.stringValue("").length() / CHARS_PER_VALUE;
    value.propertyNames().forEach(name -> aliased += name.length() / CHARS_PER_VALUE);
    if (aliased > MAX_ALIASED_VALUES) {
      throw YamlException.pastLimit(in.line(), "aliases expand to more than 500,000 values");
    }
    value.forEach(child -> charge(in, child, depth + 1));
  }

  private static void requireDepth(Tokens in, int depth) {
    if (depth > MAX_DEPTH) {
      throw YamlException.pastLimit(in.line(), "nesting is deeper than 200 levels");
    }
  }

  private Field field(@Nullable Field parent, String key, int line) {
    if (key.length() > MAX_KEY_CHARS) {
      throw YamlException.pastLimit(line, "a key is longer than 10,000 characters");
    }
    Field field = new Field(parent, key, line);
    fields.add(field);
    return field;
  }

  private void flag(int line, String reason, @Nullable Field field) {
    // A placeholder may prove harmless, so it must not hide a key that is repeated.
    boolean isGraver = reason.equals(Flaw.REPEATED_KEY) && field != null && !field.key().isEmpty();
    if (flaw == null || (flaw.isTemplate() && isGraver)) {
      flaw = new Flaw(line, reason, field == null ? "" : field.pointer());
    }
  }
}
