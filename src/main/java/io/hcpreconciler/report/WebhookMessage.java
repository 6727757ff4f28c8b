package io.hcpreconciler.report;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * What the webhook says: a count, then a line for each notice or incident, the most urgent first.
 */
final class WebhookMessage {
  static final int MAX_TEXT = 12_000;

  private static final int MAX_ADVICE = 1_500;
  private static final int MAX_REMEDY = 700;

  private WebhookMessage() {}

  static String text(List<Notice> notices) {
    List<Notice> sorted =
        joined(notices).stream()
            .sorted(
                Comparator.comparing(Notice::event)
                    .thenComparing(Notice::severity)
                    .thenComparing(notice -> notice.shared() == null)
                    .thenComparing(Notice::cluster))
            .toList();
    Map<String, Long> counts =
        sorted.stream()
            .collect(
                Collectors.groupingBy(
                    WebhookMessage::event, LinkedHashMap::new, Collectors.counting()));
    StringBuilder text =
        new StringBuilder(
            counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(Collectors.joining(", ", "hcp-reconciler: ", "")));
    for (int i = 0; i < sorted.size(); i++) {
      String line = line(sorted.get(i));
      if (text.length() + line.length() > MAX_TEXT) {
        return text + "\n… and " + (sorted.size() - i) + " more in the report";
      }
      text.append('\n').append(line);
    }
    return text.toString();
  }

  /** The notices of one event and one shared cause become one. */
  private static List<Notice> joined(List<Notice> notices) {
    List<Notice> joined = new ArrayList<>();
    Map<String, List<Notice>> byCause = new LinkedHashMap<>();
    for (Notice notice : notices) {
      // The other events are about one cluster's own remedy.
      if (notice.shared() != null
          && (notice.event() == Notice.Event.NEW || notice.event() == Notice.Event.CURED)) {
        byCause
            .computeIfAbsent(notice.event() + notice.shared().incident(), any -> new ArrayList<>())
            .add(notice);
      } else {
        joined.add(notice);
      }
    }
    for (List<Notice> group : byCause.values()) {
      List<String> clusters = group.stream().map(Notice::cluster).distinct().sorted().toList();
      joined.addAll(clusters.size() == 1 ? group : List.of(incident(group, clusters)));
    }
    return joined;
  }

  private static Notice incident(List<Notice> group, List<String> clusters) {
    Notice worst = Collections.min(group, Comparator.comparing(Notice::severity));
    Notice.Shared cause = Objects.requireNonNull(worst.shared());
    return new Notice(
        worst.event(),
        Words.count(clusters.size(), "cluster"),
        worst.management(),
        worst.hub(),
        cause.incident(),
        cause.rule(),
        worst.severity(),
        cause.message() + ", which hits " + Words.list(clusters),
        cause.remedy(),
        null,
        cause,
        null);
  }

  private static String line(Notice notice) {
    String hub = notice.hub() == null ? notice.management() : notice.hub();
    String line =
        "• %s: %s in %s: %s (%s)%s"
            .formatted(
                event(notice),
                notice.severity().kebab(),
                SafeText.clip(notice.cluster() + (hub == null ? "" : " on " + hub), 200),
                SafeText.clip(notice.message(), 300),
                notice.rule(),
                advice(notice));
    return SafeText.withoutMentions(SafeText.oneLine(line))
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }

  /** Whole instructions only, since half a command may do something else. */
  private static String advice(Notice notice) {
    boolean isNew = notice.event() == Notice.Event.NEW;
    List<String> instructions = isNew ? notice.remedy() : notice.advice();
    StringBuilder advice = new StringBuilder();
    for (String instruction : Objects.requireNonNullElse(instructions, List.<String>of())) {
      if (advice.length() + instruction.length() > (isNew ? MAX_REMEDY : MAX_ADVICE)) {
        return advice + " → the rest is in the report";
      }
      advice.append(" → ").append(instruction);
    }
    return advice.toString();
  }

  private static String event(Notice notice) {
    return notice.event().kebab().replace('-', ' ');
  }
}
