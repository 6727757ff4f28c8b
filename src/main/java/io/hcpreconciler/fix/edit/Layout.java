package io.hcpreconciler.fix.edit;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Adds, removes and replaces text. No comment is lost, not even one on a line that goes. */
final class Layout {
  private static final Pattern COLON = Pattern.compile("[ \\t]*:(?:[ \\t]+[&!]\\S*)*");

  private final Draft draft;
  private final Style style;

  Layout(Draft draft, Style style) {
    this.draft = draft;
    this.style = style;
  }

  void rename(Span.Member member, String key) {
    draft.replace(
        member.start(), member.keyEnd(), style.text(key, draft.text().charAt(member.start())));
  }

  /** Writes a new value in place of a member's whole value. */
  void rewrite(Span.Member member, JsonNode value) {
    Span old = member.value();
    Matcher colon =
        COLON.matcher(draft.text()).region(/* start= */ member.keyEnd(), /* end= */ old.start());
    if (old.isBlock() && colon.lookingAt()) {
      draft.replace(colon.end(), colon.end(), " " + style.flow(value, ""));
      removeLines(old.members());
    } else if (value.isString()
        && old.start() < old.end()
        && draft.text().charAt(old.start()) == '|') {
      rewriteLiteral(old, value.asString());
    } else if (old.start() == old.end()) {
      draft.replace(old.start(), old.end(), " " + style.flow(value, ""));
    } else {
      String newline = draft.beginsLine(member.start()) ? newline(member.start()) : "";
      String text =
          value.isString()
              ? style.text(value.asString(), draft.text().charAt(old.start()))
              : style.flow(value, newline);
      List<Draft.Comment> comments =
          old.isMap() || old.isList()
              ? draft.comments(old.start(), old.end(), old.members())
              : List.of();
      draft.replace(old.start(), old.end(), above(comments, old.start()) + text);
    }
  }

  /** Keeps the header and the indentation of a block of text, such as an overlay's inline patch. */
  private void rewriteLiteral(Span old, String text) {
    int header = draft.lineEnd(old.start());
    String body = draft.text().substring(header, Math.max(header, old.end())).stripTrailing();
    String indent = draft.indent(header + body.length() - body.stripLeading().length());
    String lineBreak = draft.lineBreak(header);
    draft.replace(
        header,
        header + body.length(),
        text.stripTrailing()
            .lines()
            .map(line -> lineBreak + (line.isEmpty() ? "" : indent + line))
            .collect(Collectors.joining()));
  }

  /**
   * Puts {@code added} in place of the members from {@code from} up to {@code to}, which may be
   * none.
   */
  void splice(Span parent, int from, int to, List<Style.Addition> added) {
    List<Span.Member> members = parent.members();
    List<Span.Member> gone = members.subList(from, to);
    if (added.isEmpty()) {
      if (!gone.isEmpty()) {
        remove(parent, from, to);
      }
      return;
    }
    int model = members.get(Math.min(from, members.size() - 1)).start();
    String newline = parent.isBlock() || draft.beginsLine(model) ? newline(model) : "";
    String separator =
        parent.isBlock() ? newline : newline.isEmpty() ? style.comma() : "," + newline;
    String text =
        added.stream()
            .map(
                member ->
                    parent.isBlock() ? style.block(member, newline) : style.flow(member, newline))
            .collect(Collectors.joining(separator));
    if (!gone.isEmpty()) {
      cut(model, members.get(to - 1).end(), gone, text);
    } else if (from == 0) {
      draft.replace(model, model, text + separator);
    } else {
      int end = members.get(from - 1).end();
      int at = parent.isBlock() ? draft.lineEnd(end) : end;
      draft.replace(at, at, separator + text);
    }
  }

  private void remove(Span parent, int from, int to) {
    List<Span.Member> members = parent.members();
    List<Span.Member> gone = members.subList(from, to);
    int start = gone.get(0).start();
    if (parent.isBlock() && draft.beginsLine(start) && draft.line(start) > 1) {
      removeLines(gone);
    } else if (to < members.size()) {
      cut(start, members.get(to).start(), gone, "");
    } else {
      // The last in brackets takes the comma before it along.
      int after = members.get(from - 1).end();
      int end = members.get(to - 1).end();
      String comments = above(draft.comments(after, end, gone), start);
      draft.replace(after, end, comments.isEmpty() ? "" : " " + comments);
    }
  }

  private void cut(int start, int end, List<Span.Member> gone, String text) {
    draft.replace(start, end, above(draft.comments(start, end, gone), start) + text);
  }

  /** Takes the break before each line rather than after, as the last line may have none. */
  private void removeLines(List<Span.Member> gone) {
    int first = gone.get(0).start();
    int start = draft.lineEnd(draft.startOfLine(draft.line(first) - 1));
    int end = draft.lineEnd(gone.get(gone.size() - 1).end());
    draft.replace(
        start,
        end,
        draft.comments(first, end, gone).stream()
            .map(comment -> draft.lineBreak(first) + comment.indent() + comment.text())
            .collect(Collectors.joining()));
  }

  /** The comments on lines of their own, ending in the column of {@code at}. */
  private String above(List<Draft.Comment> comments, int at) {
    return comments.stream()
        .map(comment -> comment.text() + newline(at))
        .collect(Collectors.joining());
  }

  private String newline(int at) {
    return draft.lineBreak(at)
        + (draft.beginsLine(at) ? draft.indent(at) : " ".repeat(draft.column(at)));
  }
}
