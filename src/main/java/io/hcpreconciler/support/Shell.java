package io.hcpreconciler.support;

import java.util.regex.Pattern;

/** Keeps a cluster's text as text in the commands that remedies suggest. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w./][\\w@%+=:,./-]*");

  private Shell() {}

  /** One word for a POSIX shell. Ordinary names stay as they are. */
  public static String quote(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
