package io.hcpreconciler.support;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.regex.Pattern;
import org.springframework.format.annotation.DurationFormat.Style;
import org.springframework.format.datetime.standard.DurationFormatterUtils;

/** Durations as Kubernetes tools write them: 90s, 10m, 1h30m, 7d. */
public final class Durations {
  /** Spring would also take a sign, or a bare number as milliseconds. */
  private static final Pattern ALLOWED = Pattern.compile("0|(?:\\d{1,6}(?:ms|s|m|h|d))++");

  /** Spring's composite style would refuse units that are out of order, as in 30m1h. */
  private static final Pattern BETWEEN_PARTS = Pattern.compile("(?<=\\D)(?=\\d)");

  private Durations() {}

  /** Throws {@link IllegalArgumentException}, with a message for the user. */
  public static Duration parse(String text) {
    if (!ALLOWED.matcher(text).matches()) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a duration such as 30s, 10m or 1h30m");
    }
    return BETWEEN_PARTS
        .splitAsStream(text)
        .map(part -> DurationFormatterUtils.parse(part, Style.SIMPLE))
        .reduce(Duration.ZERO, Duration::plus);
  }

  public static String format(Duration duration) {
    return DurationFormatterUtils.print(duration.truncatedTo(ChronoUnit.MILLIS), Style.COMPOSITE);
  }
}
