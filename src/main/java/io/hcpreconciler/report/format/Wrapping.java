package io.hcpreconciler.report.format;

import io.hcpreconciler.support.SafeText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Breaks text into lines, but never inside a command: that could no longer be pasted. */
final class Wrapping {
  /** Where a command begins. Nothing marks its end, so it takes the rest of the text. */
  static final String COMMAND =
      "(?:kubectl|oc|virtctl|hcp-reconciler) "
          + "|(?:^|(?<=: ))(?:aws|az|curl|dig|gcloud|hcp|hypershift|openssl|skopeo|ssh) "
          + "|(?:^|(?<=: ))(?!error |failed )[a-z][\\w-]*+(?: [\\w./=-]++){0,4}? --?[a-z]";

  private static final Pattern PIECE =
      Pattern.compile("( *+)((?:" + COMMAND + ").*+|`[^`]*+`[^ ]*+|[^ ]++)");

  private Wrapping() {}

  /** A word or a command that is wider than this has a line of its own. Never empty. */
  static List<String> lines(String text, int width) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    // Spaces at the end would be searched once for each of them.
    for (Matcher piece = PIECE.matcher(SafeText.oneLine(text).stripTrailing()); piece.find(); ) {
      if (!line.isEmpty() && line.length() + piece.group().length() > width) {
        lines.add(line.toString());
        line.setLength(0);
      }
      line.append(piece.group(line.isEmpty() ? 2 : 0));
    }
    lines.add(line.toString());
    return lines;
  }
}
