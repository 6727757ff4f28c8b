package io.hcpreconciler.report.format;

import io.hcpreconciler.support.SafeText;
import java.util.ArrayDeque;
import java.util.Deque;

/** Builds HTML or XML. Tags and attribute names are ours; everything else is escaped. */
final class Markup {
  private final StringBuilder out = new StringBuilder();
  private final Deque<String> open = new ArrayDeque<>();

  /** Opens an element. {@code attributes} are names and values in turn. */
  Markup open(String tag, String... attributes) {
    open.push(tag);
    return lone(tag, attributes);
  }

  /** An HTML element that has no end tag. */
  Markup lone(String tag, String... attributes) {
    out.append('<').append(tag);
    for (int i = 0; i < attributes.length; i += 2) {
      out.append(' ').append(attributes[i]).append("=\"");
      out.append(escape(SafeText.oneLine(attributes[i + 1]))).append('"');
    }
    out.append('>');
    return this;
  }

  Markup close() {
    out.append("</").append(open.pop()).append('>');
    return this;
  }

  Markup element(String tag, String text, String... attributes) {
    return open(tag, attributes).text(text).close();
  }

  Markup text(String text) {
    return raw(escape(SafeText.printable(text)));
  }

  /** Only for text that ships with the program. */
  Markup raw(String markup) {
    out.append(markup);
    return this;
  }

  Markup newline() {
    return raw("\n");
  }

  @Override
  public String toString() {
    return out.toString();
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
