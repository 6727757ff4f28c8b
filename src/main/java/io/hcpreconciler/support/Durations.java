package io.hcpreconciler.support;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as Kubernetes tools write them: 90s, 10m, 1h30m, 7d. */
public final class Durations {
  private static final Pattern PART = Pattern.compile("(\\d{1,6})(ms|s|m|h|d)");
  private static final Map<String, Long> MILLIS =
      Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);

  private Durations() {}

  /** Throws {@link IllegalArgumentException}, with a message for the user. */
  public static Duration parse(String text) {
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    Matcher part = PART.matcher(text);
    long millis = 0;
    int end = 0;
    while (part.region(end, text.length()).lookingAt()) {
      millis += Long.parseLong(part.group(1)) * MILLIS.getOrDefault(part.group(2), 0L);
      end = part.end();
    }
    if (end == 0 || end < text.length()) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a duration such as 30s, 10m or 1h30m");
    }
    return Duration.ofMillis(millis);
  }

  public static String format(Duration duration) {
    StringBuilder text = new StringBuilder();
    long rest = duration.toMillis();
    for (String unit : List.of("d", "h", "m", "s", "ms")) {
      long size = MILLIS.getOrDefault(unit, 1L);
      if (rest >= size) {
        text.append(rest / size).append(unit);
        rest %= size;
      }
    }
    return text.isEmpty() ? "0s" : text.toString();
  }
}
