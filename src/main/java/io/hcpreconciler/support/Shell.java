package io.hcpreconciler.support;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps a cluster's text as text in the commands that remedies suggest. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w./][\\w@%+=:,./-]*");

  private Shell() {}

  /** A command line of these words, with its flags left bare. */
  public static String join(List<String> words) {
    return words.stream()
        .map(word -> word.matches("--?[a-z][a-z-]*") ? word : quote(word))
        .collect(Collectors.joining(" "));
  }

  /** One word for a POSIX shell. Ordinary names stay as they are. */
  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
