package io.hcpreconciler.fix.edit;

import io.hcpreconciler.io.yaml.YamlReader;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Writes new values the way that their neighbours are written.
 *
 * @param unit one level of indentation
 * @param tight whether the document has no space after its colons and commas
 */
record Style(boolean json, String unit, boolean tight) {
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9_/][A-Za-z0-9_./-]*");
  private static final Pattern LINES = Pattern.compile("[!-~][ -~]*+\n[ -~\n]*[!-~]");

  /** A member to be written. An item of a list has no key. */
  record Addition(@Nullable String key, JsonNode value) {
    static List<Addition> of(JsonNode container) {
      return container.isArray()
          ? container.valueStream().map(item -> new Addition(null, item)).toList()
          : container.propertyStream().map(p -> new Addition(p.getKey(), p.getValue())).toList();
    }
  }

  static Style of(Draft draft, Span root, boolean json) {
    String unit =
        root.members().stream()
            .filter(member -> member.value().isMap() && !member.value().members().isEmpty())
            .map(member -> deeper(draft, member.start(), member.value().members().get(0).start()))
            .filter(indent -> !indent.isEmpty())
            .findFirst()
            .orElse("  ");
    boolean tight =
        json
            && root.members().stream()
                .anyMatch(member -> member.value().start() == member.keyEnd() + 1);
    return new Style(json, unit, tight);
  }

  private static String deeper(Draft draft, int parent, int child) {
    String inner = draft.indent(child);
    return inner.substring(Math.min(inner.length(), draft.indent(parent).length()));
  }

  /** Text in the quotes of the value that it replaces, whose first character is given. */
  String text(String value, char quote) {
    if (quote == '\'' && value.chars().allMatch(c -> c >= ' ' && c <= '~')) {
      return "'" + value.replace("'", "''") + "'";
    }
    boolean plain =
        !json
            && quote != '"'
            && WORD.matcher(value).matches()
            && YamlReader.parse(value).isString();
    return plain ? value : JsonNodeFactory.instance.stringNode(value).toString();
  }

  String comma() {
    return tight ? "," : ", ";
  }

  /** In brackets. JSON is spread over lines if {@code newline}, a break and an indent, is given. */
  String flow(JsonNode value, String newline) {
    if (!value.isContainer() || value.isEmpty()) {
      return value.isString() ? text(value.asString(), ' ') : value.toString();
    }
    boolean spread = json && !newline.isEmpty();
    String inner = spread ? newline + unit : "";
    return Addition.of(value).stream()
        .map(member -> flow(member, inner))
        .collect(
            Collectors.joining(
                spread ? "," + inner : comma(),
                (value.isArray() ? "[" : "{") + inner,
                (spread ? newline : "") + (value.isArray() ? "]" : "}")));
  }

  String flow(Addition member, String newline) {
    String key = member.key() == null ? "" : text(member.key(), ' ') + (tight ? ":" : ": ");
    return key + flow(member.value(), newline);
  }

  /** A member of a block, where {@code newline} leads to the column of its key or dash. */
  String block(Addition member, String newline) {
    String lead = member.key() == null ? "-" : text(member.key(), ' ') + ":";
    JsonNode value = member.value();
    if (value.isString() && LINES.matcher(value.asString()).matches()) {
      return lead + " |-" + newline + unit + value.asString().replace("\n", newline + unit);
    } else if (!value.isContainer() || value.isEmpty()) {
      return lead + " " + flow(value, "");
    }
    String inner = newline + (member.key() == null ? "  " : unit);
    return Addition.of(value).stream()
        .map(child -> block(child, inner))
        .collect(Collectors.joining(inner, lead + (member.key() == null ? " " : inner), ""));
  }
}
