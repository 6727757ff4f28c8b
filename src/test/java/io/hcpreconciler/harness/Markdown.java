package io.hcpreconciler.harness;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Markdown as GitHub shows it, for the tests that write and read the manual. */
public final class Markdown {
  private static final Pattern CODE_OR_MARKUP = Pattern.compile("`[^`]*`|[*<$\\[]");

  private Markdown() {}

  /** The columns' headings have "|" between them. */
  public static String table(String columns, Stream<List<String>> rows) {
    List<String> headings = List.of(columns.split("\\|", -1));
    return row(headings)
        + "|---".repeat(headings.size())
        + "|\n"
        + rows.map(Markdown::row).collect(joining());
  }

  /** Escapes what would be taken for markup, and leaves code spans as they are. */
  public static String text(String plain) {
    return CODE_OR_MARKUP
        .matcher(plain)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    (found.group().length() == 1 ? "\\" : "") + found.group()));
  }

  public static String anchor(String heading) {
    return heading.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  private static String row(List<String> cells) {
    return cells.stream()
        .map(cell -> cell.replace("|", "\\|"))
        .collect(joining(" | ", "| ", " |\n"));
  }
}
