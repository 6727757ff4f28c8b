package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Takes the credentials out of an object's URLs and messages, before anything else sees it. */
public final class HiddenCredentials {
  /** A proxy's address may lack its scheme, and its password may be badly escaped. */
  private static final Pattern PROXY_LOGIN =
      Pattern.compile("(?s)^((?:\\w+://)?+(?:[^:@/]*:)?).*(?=@)");

  private HiddenCredentials() {}

  /** In place. */
  static void hideIn(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().forEach(each -> each.setValue(hidden(each.getKey(), each.getValue())));
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, hidden("", array.get(i)));
      }
    }
  }

  /** The pointers of the fields that have lost one. */
  public static List<String> placesIn(JsonNode node) {
    List<String> places = new ArrayList<>();
    if (node.isString() && node.asString().contains(SafeText.HIDDEN)) {
      places.add("");
    }
    node.forEachEntry(
        (name, value) ->
            placesIn(value).forEach(rest -> places.add("/" + Json.segment(name) + rest)));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      for (String rest : placesIn(node.get(i))) {
        places.add("/" + i + rest);
      }
    }
    return places;
  }

  /** Every string of a fleet comes through here, and few are worth a search. */
  private static JsonNode hidden(String field, JsonNode value) {
    if (!value.isString()) {
      hideIn(value);
      return value;
    }
    String text = value.asString();
    boolean isProxy = field.equals("httpProxy") || field.equals("httpsProxy");
    if (!isProxy && !text.contains("://") && !field.endsWith("essage")) {
      return value;
    }
    return JsonNodeFactory.instance.stringNode(
        SafeText.withoutCredentials(
            isProxy ? PROXY_LOGIN.matcher(text).replaceFirst("$1" + SafeText.HIDDEN) : text));
  }
}
