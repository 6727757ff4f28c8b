package io.hcpreconciler.support;

import java.util.regex.Pattern;

/** Cleans text that somebody else wrote, before a person or a program reads it. */
public final class SafeText {
  /** Controls, what XML 1.0 forbids, and the marks that reorder text on screen. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile(
          "[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}\\x{2028}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\n\\t]]");

  /**
   * A URL's password, a bearer token or JWT, and the value of a field that is named for a secret.
   */
  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "(?i)(://[^\\s/:@]{1,200}:)[^\\s/]{1,400}(?=@)"
              + "|(\\bbearer )[\\w.~+/=-]{16,}"
              + "|()\\beyJ[\\w-]{8,}\\.[\\w-]{8,}\\.[\\w-]*"
              + "|((?:password|passwd|client_?secret|access_?token|secret_?access_?key|\\bsig)\"?(?:=|\": ?\"))[^\\s\"&,]+");

  private SafeText() {}

  /** For what a cluster says: an error may quote a proxy's URL, and a crash the end of its log. */
  public static String withoutCredentials(String text) {
    return CREDENTIAL.matcher(text).replaceAll("$1$2$3$4[hidden]");
  }

  /** Somebody's message, short enough for a headline. */
  public static String brief(String text) {
    return clip(oneLine(withoutCredentials(text)).replaceAll(" +", " ").strip(), 220);
  }

  public static String printable(String text) {
    return UNPRINTABLE.matcher(text).replaceAll("");
  }

  /** On one line, and without what a terminal would act on. */
  public static String oneLine(String text) {
    return printable(text).replace('\n', ' ').replace('\t', ' ');
  }

  public static String clip(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length - 1)) + "…";
  }

  /** A zero-width space keeps "@here" from calling anybody, in chat or in a pull request. */
  public static String withoutMentions(String text) {
    return text.replace("@", "@\u200b");
  }
}
