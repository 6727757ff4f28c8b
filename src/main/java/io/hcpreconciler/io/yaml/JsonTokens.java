package io.hcpreconciler.io.yaml;

import java.io.Reader;
import java.io.UncheckedIOException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** JSON, one value after another. What YAML would let pass in it passes here too. */
final class JsonTokens implements Tokens {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .enable(JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
          .build();

  private final JsonParser parser;
  private final int linesBefore;
  private String text = "";

  JsonTokens(Reader json, int firstLine) {
    parser = FACTORY.createParser(ObjectReadContext.empty(), json);
    linesBefore = firstLine - 1;
  }

  @Override
  public Token next() {
    try {
      JsonToken token = parser.nextToken();
      if (token == null) {
        return Token.NO_MORE;
      }
      return switch (token) {
        case START_OBJECT -> Token.MAP;
        case START_ARRAY -> Token.LIST;
        case END_OBJECT, END_ARRAY -> Token.END;
        default -> {
          text = parser.getString();
          yield Token.SCALAR;
        }
      };
    } catch (JacksonIOException e) {
      throw new UncheckedIOException(e.getCause());
    } catch (JacksonException e) {
      throw new YamlException(
          linesBefore + parser.currentLocation().getLineNr(), "not valid JSON: " + cause(e));
    }
  }

  @Override
  public int line() {
    return linesBefore + parser.currentTokenLocation().getLineNr();
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public JsonNode value() {
    return parser.hasToken(JsonToken.VALUE_STRING)
        ? JsonNodeFactory.instance.stringNode(text)
        : Scalars.resolve(text);
  }

  /** In our own words, since Jackson's quote the text. */
  private static String cause(JacksonException e) {
    String message = String.valueOf(e.getOriginalMessage());
    if (e instanceof UnexpectedEndOfInputException || message.contains("end-of-input")) {
      return "it ends too early, so the file may be cut off";
    }
    if (e instanceof StreamConstraintsException) {
      return "a name or number is too long";
    }
    if (message.contains("comma")) {
      return "a comma or a closing bracket is missing";
    }
    if (message.contains("colon")) {
      return "a colon is missing";
    }
    if (message.contains("escape")) {
      return "a string is not closed, or has a bad escape";
    }
    return message.contains("close marker")
        ? "the brackets do not match"
        : "a value was expected here; text needs double quotes";
  }
}
