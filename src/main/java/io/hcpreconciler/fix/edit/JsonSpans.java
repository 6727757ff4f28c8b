package io.hcpreconciler.fix.edit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Finds the spans of one JSON value. A YAML parser would trip over its tabs and escapes. */
final class JsonSpans {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_YAML_COMMENTS,
              JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .build();

  private final char[] text;
  private final int from;
  private final JsonParser parser;

  private JsonSpans(char[] text, int from, JsonParser parser) {
    this.text = text;
    this.from = from;
    this.parser = parser;
  }

  /** Empty if what stands there is not a JSON object or array. */
  static Optional<Span> read(String file, int from, int to) {
    char[] text = file.substring(from, to).toCharArray();
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
      JsonToken first = parser.nextToken();
      return first != null && first.isStructStart()
          ? Optional.of(new JsonSpans(text, from, parser).value())
          : Optional.empty();
    } catch (JacksonException e) {
      return Optional.empty();
    }
  }

  private Span value() {
    int start = tokenStart();
    if (!parser.currentToken().isStructStart()) {
      int end =
          parser.hasToken(JsonToken.VALUE_STRING)
              ? endOfString(start)
              : start + parser.getString().length();
      return new Span(Span.Shape.SCALAR, start, end, null, List.of());
    }
    boolean map = parser.hasToken(JsonToken.START_OBJECT);
    List<Span.Member> members = new ArrayList<>();
    while (!parser.nextToken().isStructEnd()) {
      int at = tokenStart();
      String key = map ? parser.currentName() : "";
      if (map) {
        parser.nextToken();
      }
      members.add(new Span.Member(at, map ? endOfString(at) : at, key, value()));
    }
    return new Span(
        map ? Span.Shape.FLOW_MAP : Span.Shape.FLOW_LIST, start, tokenStart() + 1, null, members);
  }

  private int tokenStart() {
    return from + (int) parser.currentTokenLocation().getCharOffset();
  }

  private int endOfString(int quote) {
    int at = quote - from + 1;
    while (at < text.length && text[at] != '"') {
      at += text[at] == '\\' ? 2 : 1;
    }
    return from + at + 1;
  }
}
