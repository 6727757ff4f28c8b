package io.hcpreconciler.support;

import com.google.common.base.CharMatcher;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Cleans text that somebody else wrote, before a person or a program reads it. */
public final class SafeText {
  /** Controls, what XML 1.0 forbids, and the marks that reorder text on screen. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile(
          "[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}\\x{2028}-\\x{202E}\\x{2066}-\\x{2069}&&[^\\n\\t]]");

  /** Nearly all text is of these alone, and needs no search. */
  private static final CharMatcher PLAIN = CharMatcher.inRange(' ', '~');

  private static final Pattern MARKDOWN =
      Pattern.compile("[\\\\`*_\\[\\]<>|~&$#!]|:(?=//)|(?<=www)\\.|^[-+=]|(?<=^\\d{1,9})[.)](?= )");

  private static final Pattern MENTION =
      Pattern.compile("(?<![A-Za-z0-9])@|@(?=(?i:here|channel|everyone)(?![\\w-]))");

  /** What stands in for a credential. */
  public static final String HIDDEN = "[hidden]";

  private static final int LONGEST_MESSAGE = 16_384;

  /** How far a cut moves to fall between two words. */
  private static final int LONGEST_WORD = 200;

  /** What is hidden can change how the text beside it reads, so a text is searched again. */
  private static final int MOST_SEARCHES = 4;

  private SafeText() {}

  /**
   * For what a cluster says: an error may quote a proxy's URL, and a crash the end of its log. It
   * takes linear time, and a second call changes nothing.
   */
  public static String withoutCredentials(String text) {
    return hide(text, false);
  }

  /** Line for line, also where one credential spans several. No line may hold a line break. */
  public static List<String> withoutCredentials(List<String> lines) {
    return lines.isEmpty() ? lines : List.of(hide(String.join("\n", lines), true).split("\n", -1));
  }

  private static String hide(String text, boolean keepsLines) {
    String shown = text;
    for (int i = 0; i < MOST_SEARCHES; i++) {
      String next = hideOnce(shown, keepsLines);
      if (next.equals(shown)) {
        break;
      }
      shown = next;
    }
    return shown;
  }

  /**
   * Free text as it enters: without credentials, and without its middle if it is very long. It is
   * cut afterwards, because half a credential would not be recognised.
   */
  public static String bounded(String text) {
    String shown = withoutCredentials(text);
    if (shown.length() <= LONGEST_MESSAGE) {
      return shown;
    }
    int half = LONGEST_MESSAGE / 2 - LONGEST_WORD;
    int head = shown.offsetByCodePoints(half, -1);
    int tail = shown.offsetByCodePoints(shown.length() - half, 1);
    int wordEnd = shown.lastIndexOf(' ', head);
    int wordStart = shown.indexOf(' ', tail) + 1;
    return withoutCredentials(
        shown.substring(0, head - wordEnd < LONGEST_WORD ? wordEnd : head)
            + " … "
            + shown.substring(wordStart > 0 && wordStart - tail < LONGEST_WORD ? wordStart : tail));
  }

  private static String hideOnce(String text, boolean keepsLines) {
    BitSet secret = new BitSet(0);
    NamedValues.mark(text, secret);
    AddressLogins.mark(text, secret);
    TokenShapes.mark(text, secret);
    if (keepsLines) {
      for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
        secret.clear(end);
      }
    }
    if (secret.isEmpty()) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    int copied = 0;
    for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(copied)) {
      shown.append(text, copied, start).append(HIDDEN);
      copied = secret.nextClearBit(start);
    }
    return shown.append(text, copied, text.length()).toString();
  }

  /** Somebody's message, short enough for a headline. */
  public static String brief(String text) {
    return withoutMiddle(oneLine(withoutCredentials(text)).replaceAll(" +", " ").strip(), 220);
  }

  /** Keeps more of the end than of the start, since a chain of errors ends in its cause. */
  public static String withoutMiddle(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length * 2 / 5 - 1))
            + "…"
            + text.substring(text.offsetByCodePoints(text.length(), length * 2 / 5 - length));
  }

  public static String printable(String text) {
    return PLAIN.matchesAllOf(text) ? text : UNPRINTABLE.matcher(text).replaceAll("");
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

  /**
   * A zero-width space keeps "@here" from calling anybody, in chat or in a pull request. An "@"
   * after a letter or a digit calls nobody, and may be part of a command that is to be pasted.
   */
  public static String withoutMentions(String text) {
    return MENTION.matcher(text).replaceAll("@\u200b");
  }

  /** On one line, and as text rather than markup, also in a table's cell. */
  public static String markdown(String text) {
    String line = clip(oneLine(text).strip(), 2_000);
    return MARKDOWN.matcher(withoutMentions(line)).replaceAll("\\\\$0");
  }
}
