package io.hcpreconciler.report.format;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A line of advice, with its commands set apart. Advice holds a command between backticks, or at
 * its end: after a colon, or as the whole line. Only a program with plain or quoted words counts,
 * so that nothing which a shell would expand or chain is offered for copying.
 *
 * @param parts its words, of which every second part is code
 */
record Advice(List<String> parts, List<String> commands) {
  private static final String WORD = "(?:[\\w@%+=:,./-]++|'[^']*+'|\\\\')++(?<![,.:])";
  private static final String WORDS = "[a-z][\\w-]*+(?: " + WORD + ")++";
  private static final Pattern QUOTED = Pattern.compile(WORDS);
  private static final Pattern LAST =
      Pattern.compile("(?:^|(?<=: ))(?=" + Wrapping.COMMAND + ")" + WORDS + "$");
  private static final Pattern UNDO =
      Pattern.compile("(?<=patches of that run: )(?=hcp-reconciler undo \\d)" + WORDS + "$");
  private static final Pattern REMARKED =
      Pattern.compile("((?:[^' \\\\]++|'[^']*+'|\\\\'| (?!  # ))++)   # (.*)");
  private static final Pattern RUNBOOK = Pattern.compile("Runbook: (https?://\\S+)");

  /** The address in a known fault's line for its runbook. Nothing else becomes a link. */
  static Optional<String> runbookIn(String line) {
    return Optional.of(RUNBOOK.matcher(line)).filter(Matcher::matches).map(url -> url.group(1));
  }

  static Advice of(String line) {
    Matcher last = LAST.matcher(line);
    boolean endsInOne = last.find();
    String words = endsInOne ? line.substring(0, last.start()).stripTrailing() : line;
    List<String> parts = Splitter.on('`').splitToList(words);
    if (parts.size() % 2 == 0) {
      parts = List.of(words);
    }
    List<String> commands = new ArrayList<>();
    for (int i = 1; i < parts.size(); i += 2) {
      if (QUOTED.matcher(parts.get(i)).matches()) {
        commands.add(parts.get(i));
      }
    }
    if (endsInOne) {
      commands.add(last.group());
    }
    return new Advice(parts, commands.stream().distinct().toList());
  }

  /** Evidence quotes the cluster, whose words are no advice. Only our own undo is a command. */
  static Advice inEvidence(String line) {
    Matcher undo = UNDO.matcher(line);
    return undo.find()
        ? new Advice(List.of(line.substring(0, undo.start() - 1)), List.of(undo.group()))
        : new Advice(List.of(line), List.of());
  }

  /** A remedy's command. Its remark goes before it, since not every shell takes a comment. */
  static Advice toRun(String command) {
    Matcher remarked = REMARKED.matcher(command);
    return remarked.matches()
        ? new Advice(List.of("Run (" + remarked.group(2) + "):"), List.of(remarked.group(1)))
        : new Advice(List.of("Run:"), List.of(command));
  }

  /** Without a command at its end. */
  String brief() {
    String words = String.join("", parts);
    return words.isEmpty() ? String.join("", commands) : words.replaceFirst(":$", "");
  }
}
