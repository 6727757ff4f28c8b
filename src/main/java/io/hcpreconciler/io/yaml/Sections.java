package io.hcpreconciler.io.yaml;

import java.io.IOException;
import java.io.Reader;
import java.util.BitSet;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;

/**
 * Cuts a stream at its {@code ---} lines, as kubectl does, and reads as one section at a time. A
 * parser that fails on one section then costs none of the others.
 */
final class Sections extends Reader {
  private static final int MAX_OBJECT_CHARS = 16 << 20;
  private static final int MAX_OBJECTS = 500_000;

  /** SnakeYAML takes quadratic time over one line. An API server stores no more than 1.5 MiB. */
  private static final int MAX_YAML_LINE_CHARS = 2 << 20;

  private static final int LOOKAHEAD = 1024;
  private static final int CAUSE_REACH = 3;
  private static final Pattern JSON_START =
      Pattern.compile("\\s*+(?://[^\\n]*+\\s*+)*+(?:\\[\\s*+)?\\{\\s*+(?:\"|//|/\\*)");

  private final Reader in;
  private final char[] buffer = new char[8 * LOOKAHEAD];
  private final BitSet templateLines = new BitSet();
  private final BitSet pastedLines = new BitSet();
  private int position;
  private int end;
  private int line = 1;
  private int column;
  private int objectChars;
  private int objects;
  private int zeroLine;
  private char previous;
  private boolean begun;
  private boolean inRemark;
  private boolean ended = true;
  private boolean json;

  Sections(Reader in) {
    this.in = in;
  }

  /** Drops what is left of this section, and tells whether there is another. */
  boolean advance() throws IOException {
    char[] dropped = new char[LOOKAHEAD];
    while (!ended) {
      objectChars = 0;
      ended = read(dropped, 0, dropped.length) < 0;
    }
    ended = false;
    begun = false;
    zeroLine = 0;
    objectChars = 0;
    int ahead = Math.min(LOOKAHEAD, fill(LOOKAHEAD));
    String start = new String(buffer, position, ahead);
    json = JSON_START.matcher(start).lookingAt();
    return ahead > 0;
  }

  Tokens tokens() {
    return json ? new JsonTokens(this, line) : new YamlTokens(this, line);
  }

  /** Starts the count towards the limit on one object anew. */
  void objectEnded() {
    if (++objects > MAX_OBJECTS) {
      throw YamlException.pastLimit(line, "one file has more than 500,000 documents and items");
    }
    objectChars = 0;
  }

  /** The likelier cause of a syntax error, where the lines just above it show one. */
  YamlException explain(YamlException error) {
    if (zeroLine > 0) {
      return new YamlException(zeroLine, Encoding.ZERO_BYTES);
    }
    int nearest = Math.max(1, error.line() - CAUSE_REACH);
    int template = templateLines.previousSetBit(error.line());
    int pasted = pastedLines.previousSetBit(error.line());
    if (template >= nearest) {
      return new YamlException(template, YamlException.TEMPLATE);
    }
    return pasted < nearest
        ? error
        : new YamlException(
            pasted, "a no-break space or a Markdown fence was pasted here; remove it");
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    int count = 0;
    while (count < length && !ended) {
      if (fill(5) == 0 || (column == 0 && begun && isAtMarker())) {
        ended = true;
      } else if (column == 0 && buffer[position] == ByteOrderMark.UTF_BOM) {
        position++; // Left by joining files with cat.
      } else {
        into[offset + count++] = take();
      }
    }
    objectChars += count;
    if (objectChars > MAX_OBJECT_CHARS) {
      throw YamlException.pastLimit(line, "one object is larger than 16 MiB");
    }
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public void close() {
    // The stream is the caller's, and outlives the parser of each section.
  }

  private char take() {
    char c = buffer[position++];
    if (c == '\n' || (c == '\r' && (position == end || buffer[position] != '\n'))) {
      line++;
      column = 0;
      inRemark = false;
    } else {
      if (!begun && !inRemark && !Character.isWhitespace(c)) {
        // Comments and directives belong to the document that follows them.
        inRemark = c == '#' || c == '%';
        begun = !inRemark;
      }
      if (previous == '{' && (c == '{' || c == '%')) {
        templateLines.set(line);
      }
      if (c == '\u00A0' || (column == 1 && previous == '`' && c == '`')) {
        pastedLines.set(line);
      }
      if (c == '\0' && zeroLine == 0) {
        zeroLine = line;
      }
      if (++column > MAX_YAML_LINE_CHARS && !json) {
        throw YamlException.pastLimit(line, "a line of YAML is longer than 2 MiB");
      }
    }
    previous = c;
    return c;
  }

  private boolean isAtMarker() {
    return end - position >= 3
        && buffer[position] == '-'
        && buffer[position + 1] == '-'
        && buffer[position + 2] == '-'
        && (end - position == 3 || Character.isWhitespace(buffer[position + 3]));
  }

  /** How many characters are buffered: fewer than wanted only at the end of the stream. */
  private int fill(int wanted) throws IOException {
    if (end - position < wanted) {
      System.arraycopy(buffer, position, buffer, 0, end - position);
      end -= position;
      position = 0;
      for (int read = 0; read >= 0 && end < wanted; end += Math.max(0, read)) {
        read = in.read(buffer, end, buffer.length - end);
      }
    }
    return end - position;
  }
}
