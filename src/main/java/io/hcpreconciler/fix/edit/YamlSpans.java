package io.hcpreconciler.fix.edit;

import io.hcpreconciler.io.yaml.TabsAsSpaces;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;

/** Finds the spans of one YAML document. */
final class YamlSpans {
  private static final Pattern PROPERTIES =
      Pattern.compile("(?:[&!][^\\s,\\[\\]{}]*+(?:\\s++|#.*+)*+)*+");
  private static final Pattern BEFORE_DASH = Pattern.compile("(?:\\s++|#.*+)*+");

  private final String text;
  private final int from;
  private final int[] offsetOfCodePoint;
  private final Parser parser;

  private YamlSpans(String text, int from, int to) {
    this.text = text;
    this.from = from;
    this.offsetOfCodePoint =
        IntStream.rangeClosed(from, to)
            .filter(i -> i == to || !Character.isLowSurrogate(text.charAt(i)))
            .toArray();
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    this.parser =
        new ParserImpl(new TabsAsSpaces(new StringReader(text.substring(from, to))), options);
  }

  static Span read(String text, int from, int to) {
    try {
      YamlSpans spans = new YamlSpans(text, from, to);
      while (!(spans.parser.peekEvent() instanceof NodeEvent)) {
        if (spans.parser.getEvent().is(Event.ID.StreamEnd)) {
          throw new YAMLException("no document at " + spans.from);
        }
      }
      return spans.value();
    } catch (YAMLException e) {
      throw new Uneditable("its layout is one that fix cannot edit");
    }
  }

  private Span value() {
    NodeEvent event = (NodeEvent) parser.getEvent();
    int start = skip(PROPERTIES, offset(event.getStartMark()));
    if (event instanceof CollectionStartEvent collection) {
      return collection(collection, start);
    }
    int end = offset(event.getEndMark());
    start = Math.min(start, end);
    // A block of text ends after the blank lines that follow it.
    while (end > start && " \r\n".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    Span.Shape shape = event.is(Event.ID.Alias) ? Span.Shape.ALIAS : Span.Shape.SCALAR;
    return new Span(shape, start, end, event.getAnchor(), List.of());
  }

  private Span collection(CollectionStartEvent event, int start) {
    boolean map = event.is(Event.ID.MappingStart);
    List<Span.Member> members = new ArrayList<>();
    int end = start;
    while (parser.peekEvent() instanceof NodeEvent next) {
      int at = map || event.isFlow() ? offset(next.getStartMark()) : skip(BEFORE_DASH, end);
      String key = map && next instanceof ScalarEvent scalar ? scalar.getValue() : "";
      Span.Member member = new Span.Member(at, map ? value().end() : at, key, value());
      members.add(member);
      end = member.end();
    }
    Mark close = parser.getEvent().getEndMark();
    Span.Shape flow = map ? Span.Shape.FLOW_MAP : Span.Shape.FLOW_LIST;
    Span.Shape block = map ? Span.Shape.BLOCK_MAP : Span.Shape.BLOCK_LIST;
    return event.isFlow()
        ? new Span(flow, start, offset(close), event.getAnchor(), members)
        : new Span(block, members.get(0).start(), end, event.getAnchor(), members);
  }

  private int skip(Pattern pattern, int at) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    return matcher.lookingAt() ? matcher.end() : at;
  }

  /** SnakeYAML counts code points, and a String counts chars. */
  private int offset(Mark mark) {
    return offsetOfCodePoint[mark.getIndex()];
  }
}
