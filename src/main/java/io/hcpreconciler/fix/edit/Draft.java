package io.hcpreconciler.fix.edit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A file's text, and the replacements that are to be made in it. Offsets are the original's. */
final class Draft {
  private static final Pattern LINE_BREAK = Pattern.compile("\r\n|\r|\n");
  private static final Pattern COMMENT = Pattern.compile("(?:#|(?<![:!])//).*|(?s:/\\*.*?\\*/)");

  private record Splice(int start, int end, String text) {}

  /** A comment, and the indentation of its line. */
  record Comment(String indent, String text) {}

  private final String text;
  private final int[] lineStarts;
  private final List<Splice> splices = new ArrayList<>();

  Draft(String text) {
    this.text = text;
    this.lineStarts =
        IntStream.concat(IntStream.of(0), LINE_BREAK.matcher(text).results().mapToInt(m -> m.end()))
            .toArray();
  }

  String text() {
    return text;
  }

  /** Counted from 1. */
  int line(int at) {
    int found = Arrays.binarySearch(lineStarts, at);
    return found >= 0 ? found + 1 : -found - 1;
  }

  int startOfLine(int line) {
    return lineStarts[Math.min(line, lineStarts.length) - 1];
  }

  /** Before the line's break. */
  int lineEnd(int at) {
    int end = at;
    while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
      end++;
    }
    return end;
  }

  /** The line break in use around this place: a file may mix them. */
  String lineBreak(int at) {
    Matcher near = LINE_BREAK.matcher(text);
    return near.find(startOfLine(Math.max(1, line(at) - 1))) ? near.group() : "\n";
  }

  /** The white space that this place's line begins with. */
  String indent(int at) {
    int start = startOfLine(line(at));
    int end = start;
    while (end < at && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
      end++;
    }
    return text.substring(start, end);
  }

  int column(int at) {
    return at - startOfLine(line(at));
  }

  boolean beginsLine(int at) {
    return indent(at).length() == column(at);
  }

  /** The comments in a range that holds these members and no others. */
  List<Comment> comments(int start, int end, List<Span.Member> members) {
    List<Comment> found = new ArrayList<>();
    int at = start;
    for (Span.Member member : members) {
      Span value = member.value();
      found.addAll(comments(at, member.start()));
      found.addAll(comments(/* start= */ member.keyEnd(), /* end= */ value.start()));
      if (value.isMap() || value.isList()) {
        found.addAll(comments(value.start(), value.end(), value.members()));
      }
      at = member.end();
    }
    found.addAll(comments(at, end));
    return found;
  }

  private List<Comment> comments(int start, int end) {
    return COMMENT
        .matcher(text)
        .region(start, Math.max(start, end))
        .results()
        .map(match -> new Comment(indent(match.start()), match.group()))
        .toList();
  }

  void replace(int start, int end, String replacement) {
    splices.add(new Splice(start, end, replacement));
  }

  /** Insertions at one place come out in the order that they were made in. */
  EditedText result() {
    splices.sort(Comparator.comparingInt(Splice::start).thenComparingInt(Splice::end));
    StringBuilder result = new StringBuilder();
    List<EditedText.Cut> cuts = new ArrayList<>();
    int at = 0;
    int before = 0;
    int after = 0;
    for (Splice splice : splices) {
      if (splice.start() < at) {
        throw new Uneditable("two edits overlap at line " + line(splice.start()));
      }
      String kept = text.substring(at, splice.start());
      int lines = lineFeeds(kept);
      if (lines > 0) {
        cuts.add(new EditedText.Cut(before + lines, after + lines));
      }
      before += lines + lineFeeds(text.substring(splice.start(), splice.end()));
      after += lines + lineFeeds(splice.text());
      result.append(kept).append(splice.text());
      at = splice.end();
    }
    return new EditedText(result.append(text, at, text.length()).toString(), cuts);
  }

  private static int lineFeeds(String part) {
    return (int) part.chars().filter(c -> c == '\n').count();
  }
}
