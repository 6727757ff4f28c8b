package io.hcpreconciler.io.yaml;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** SnakeYAML's events. Nothing is constructed from a tag, so a file cannot name a class. */
final class YamlTokens implements Tokens {
  private static final Set<String> TYPED_TAGS =
      Set.of(
          "tag:yaml.org,2002:int",
          "tag:yaml.org,2002:float",
          "tag:yaml.org,2002:bool",
          "tag:yaml.org,2002:null");

  /** A phrase of SnakeYAML's, and the cause in our own words: its messages quote the text. */
  private static final List<Map.Entry<String, String>> CAUSES =
      List.of(
          Map.entry("(TAB)", "a tab is used to indent; use spaces"),
          Map.entry("cannot start any token", "a value starts with a character that needs quotes"),
          Map.entry("escape", "a double-quoted string has a bad escape"),
          Map.entry("quoted scalar", "a quoted string is not closed"),
          Map.entry("mapping values", "bad indentation, or a value with ': ' that needs quotes"),
          Map.entry("expected ':'", "a key lacks its colon, or the space after it"),
          Map.entry("flow", "a bracket or brace is not closed, or a comma is missing"),
          Map.entry("block scalar", "a block of text is badly introduced or indented"),
          Map.entry("alias", "a value that starts with * needs quotes"),
          Map.entry("block", "the indentation does not match the lines above"));

  private final StreamReader reader;
  private final Parser parser;
  private final int firstLine;
  private @Nullable Event event;

  YamlTokens(Reader yaml, int firstLine) {
    LoaderOptions options = new LoaderOptions();
    // A List may be of any length; the limits are on each of its items.
    options.setCodePointLimit(Integer.MAX_VALUE);
    this.reader = new TabsAsSpaces(yaml);
    this.parser = new ParserImpl(reader, options);
    this.firstLine = firstLine;
  }

  @Override
  public Token next() {
    Event next = nextEvent();
    event = next;
    return switch (next.getEventId()) {
      case MappingStart -> Token.MAP;
      case SequenceStart -> Token.LIST;
      case MappingEnd, SequenceEnd -> Token.END;
      case Scalar -> Token.SCALAR;
      case Alias -> Token.ALIAS;
      case StreamEnd -> Token.NO_MORE;
      case StreamStart, DocumentStart, DocumentEnd, Comment -> next();
    };
  }

  @Override
  public int line() {
    return firstLine + (event == null ? 0 : event.getStartMark().getLine());
  }

  @Override
  public String text() {
    return event instanceof ScalarEvent scalar ? scalar.getValue() : "";
  }

  @Override
  public JsonNode value() {
    return isTyped() ? Scalars.resolve(text()) : JsonNodeFactory.instance.stringNode(text());
  }

  @Override
  public @Nullable String anchor() {
    return event instanceof NodeEvent node ? node.getAnchor() : null;
  }

  @Override
  public boolean isMergeKey() {
    return text().equals("<<") && isTyped();
  }

  private boolean isTyped() {
    return event instanceof ScalarEvent scalar
        && (scalar.getTag() == null ? scalar.isPlain() : TYPED_TAGS.contains(scalar.getTag()));
  }

  private Event nextEvent() {
    try {
      return parser.getEvent();
    } catch (MarkedYAMLException e) {
      String said = e.getContext() + " " + e.getProblem();
      // These are noticed far below the line that has to change.
      boolean startsEarlier = said.contains("quoted scalar") || said.contains("simple key");
      Mark mark = startsEarlier ? e.getContextMark() : e.getProblemMark();
      throw invalid(
          mark == null ? reader.getLine() : mark.getLine(),
          CAUSES.stream()
              .filter(cause -> said.contains(cause.getKey()))
              .map(Map.Entry::getValue)
              .findFirst()
              .orElse("the syntax is broken here"));
    } catch (ReaderException e) {
      throw invalid(reader.getLine(), "it holds control characters, at or soon after this line");
    } catch (YAMLException | IllegalArgumentException e) {
      if (e.getCause() instanceof IOException failure) {
        throw new UncheckedIOException(failure);
      }
      throw invalid(reader.getLine(), "the syntax is broken here");
    }
  }

  private YamlException invalid(int linesIn, String cause) {
    return new YamlException(firstLine + linesIn, "not valid YAML: " + cause);
  }
}
