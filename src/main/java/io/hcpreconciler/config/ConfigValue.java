package io.hcpreconciler.config;

import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Durations;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A value in the configuration file that knows its place, so that each complaint can name it. */
record ConfigValue(JsonNode json, Origin origin, String pointer, String path) {
  ConfigPlace place() {
    return new ConfigPlace(origin.locate(pointer), path);
  }

  BadInput refuse(String cause) {
    return place().refuse(cause);
  }

  /** The fields of a map, in order. A heading with nothing under it has none. */
  Map<String, ConfigValue> fields() {
    if (!json.isObject() && !json.isNull()) {
      throw mismatch("keys with values");
    }
    Map<String, ConfigValue> fields = new LinkedHashMap<>();
    for (String key : json.propertyNames()) {
      String dotted = path.isEmpty() ? key : path + "." + key;
      fields.put(
          key, new ConfigValue(json.path(key), origin, pointer + "/" + Json.segment(key), dotted));
    }
    return fields;
  }

  List<ConfigValue> items() {
    if (!json.isArray() && !json.isNull()) {
      throw mismatch("a list");
    }
    return IntStream.range(0, json.size())
        .mapToObj(
            i -> new ConfigValue(json.path(i), origin, pointer + "/" + i, path + "[" + i + "]"))
        .toList();
  }

  void requireKeys(String... known) {
    fields()
        .forEach(
            (key, entry) -> {
              if (!List.of(known).contains(key)) {
                throw entry.refuse("unknown key; the keys here are " + String.join(", ", known));
              }
            });
  }

  Optional<ConfigValue> optional(String key) {
    return Optional.ofNullable(fields().get(key));
  }

  ConfigValue required(String key) {
    return optional(key).orElseThrow(() -> refuse(key + " is required"));
  }

  String text() {
    if (json.isNumber() || json.isBoolean()) {
      throw refuse("expected text; put the value in quotes");
    }
    if (scalar().isBlank()) {
      throw refuse("must not be empty");
    }
    return scalar().strip();
  }

  /** Text, a number or a boolean, as text. */
  String scalar() {
    if (json.isContainer() || json.isNull()) {
      throw mismatch("a single value");
    }
    return json.asString();
  }

  int positiveInteger() {
    if (!scalar().matches("[1-9]\\d{0,8}")) {
      throw refuse("expected a whole number from 1 up, not '" + scalar() + "'");
    }
    return Integer.parseInt(scalar());
  }

  Duration duration() {
    try {
      return Durations.parse(scalar());
    } catch (IllegalArgumentException e) {
      throw refuse(String.valueOf(e.getMessage()));
    }
  }

  Severity severity() {
    return Arrays.stream(Severity.values())
        .filter(severity -> severity.kebab().equals(scalar()))
        .findFirst()
        .orElseThrow(() -> refuse("expected error, warning or info, not '" + scalar() + "'"));
  }

  private BadInput mismatch(String expected) {
    String found =
        json.isArray()
            ? "a list"
            : json.isObject() ? "keys with values" : json.isNull() ? "nothing" : "a single value";
    return refuse("expected " + expected + ", but found " + found);
  }
}
