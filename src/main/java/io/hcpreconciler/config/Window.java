package io.hcpreconciler.config;

import io.hcpreconciler.support.BadInput;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A weekly maintenance window. One that ends at or before its start runs past midnight.
 *
 * @param days those on which it opens
 */
public record Window(
    String text, Set<DayOfWeek> days, LocalTime start, LocalTime end, ZoneId zone) {
  private static final Pattern FORM =
      Pattern.compile("(?:([A-Za-z,-]+) +)?(\\d\\d:\\d\\d)-(\\d\\d:\\d\\d)(?: +(\\S+))?");

  /** Reads {@code [DAYS] HH:MM-HH:MM [ZONE]}. The default is every day, in UTC. */
  public static Window parse(String text) {
    Matcher form = FORM.matcher(text.strip());
    if (!form.matches()) {
      throw refusal(text);
    }
    try {
      return new Window(
          text.strip(),
          days(Objects.requireNonNullElse(form.group(1), "Mon-Sun")),
          LocalTime.parse(form.group(2)),
          LocalTime.parse(form.group(3).replace("24:00", "00:00")),
          ZoneId.of(Objects.requireNonNullElse(form.group(4), "UTC")));
    } catch (DateTimeException e) {
      throw refusal(text);
    }
  }

  public boolean isOpen(Instant now) {
    ZonedDateTime local = now.atZone(zone);
    boolean started = days.contains(local.getDayOfWeek()) && !local.toLocalTime().isBefore(start);
    boolean beforeEnd = local.toLocalTime().isBefore(end);
    return start.isBefore(end)
        ? started && beforeEnd
        : started || (beforeEnd && days.contains(local.getDayOfWeek().minus(1)));
  }

  private static Set<DayOfWeek> days(String list) {
    Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
    for (String range : list.split(",", -1)) {
      String[] ends = range.split("-", 2);
      DayOfWeek last = day(ends[ends.length - 1]);
      for (DayOfWeek day = day(ends[0]); day != last; day = day.plus(1)) {
        days.add(day);
      }
      days.add(last);
    }
    return days;
  }

  private static DayOfWeek day(String name) {
    return Arrays.stream(DayOfWeek.values())
        .filter(day -> name.length() >= 3 && day.name().startsWith(name.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(() -> new DateTimeException(name));
  }

  private static BadInput refusal(String text) {
    return new BadInput(
        "'" + text + "' is not a window such as 'Mon-Fri 22:00-06:00 Europe/Berlin'");
  }
}
