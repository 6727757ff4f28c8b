package io.hcpreconciler.source.files.read;

import io.hcpreconciler.support.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The default values of an OpenShift Template. A parameter without one stays a placeholder. */
final class TemplateParameters {
  private static final Pattern AS_TEXT = Pattern.compile("\\$\\{(\\w+)}");
  private static final Pattern AS_JSON = Pattern.compile("\\$\\{\\{(\\w+)}}");

  private final Map<String, String> values = new HashMap<>();

  /** A long value that is used often would fill the heap. Past this, placeholders stay. */
  private long charsLeft = 1 << 20;

  TemplateParameters(JsonNode template) {
    for (JsonNode parameter : Json.list(template, "/parameters")) {
      if (!Json.text(parameter, "/value").isEmpty()) {
        values.put(Json.text(parameter, "/name"), Json.text(parameter, "/value"));
      }
    }
  }

  JsonNode fill(JsonNode node) {
    if (node.isObject()) {
      ObjectNode filled = Json.object();
      node.properties().forEach(each -> filled.set(fill(each.getKey()), fill(each.getValue())));
      return filled;
    }
    if (node.isArray()) {
      return Json.array().addAll(node.valueStream().map(this::fill).toList());
    }
    if (!node.isString()) {
      return node;
    }
    Matcher whole = AS_JSON.matcher(node.stringValue());
    return whole.matches()
        ? parse(valueOf(whole))
        : Json.object().stringNode(fill(node.stringValue()));
  }

  private String fill(String text) {
    return AS_TEXT.matcher(text).replaceAll(use -> Matcher.quoteReplacement(valueOf(use)));
  }

  private String valueOf(MatchResult use) {
    String value = values.getOrDefault(use.group(1), use.group());
    charsLeft -= value.length();
    return charsLeft < 0 ? use.group() : value;
  }

  private static JsonNode parse(String value) {
    try {
      return Json.mapper().readTree(value);
    } catch (JacksonException notJson) {
      return Json.object().stringNode(value);
    }
  }
}
