package io.hcpreconciler.explain;

import io.hcpreconciler.finding.Happening;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.report.format.MarkdownReport;
import io.hcpreconciler.report.format.NextStep;
import io.hcpreconciler.report.format.TextPage;
import io.hcpreconciler.report.format.TextReport;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Ansi;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An explanation for people: as text, or as Markdown for a ticket. */
public record ExplanationPage(Explanation explanation, Report report) {
  private static final DateTimeFormatter DAY =
      DateTimeFormatter.ISO_LOCAL_DATE.withZone(ZoneOffset.UTC);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ISO_LOCAL_TIME.withZone(ZoneOffset.UTC);

  public String text(Ansi ansi, int width, NextStep next) {
    TextPage page = TextReport.inFull(report, ansi, width, next);
    if (!explanation.logs().isEmpty()) {
      page.paragraph(ansi::bold, "Logs");
      for (List<LogQuote> alike : telling()) {
        page.labelled("log", ansi::cyan, names(alike));
        alike.get(0).lines().forEach(line -> page.continued(UnaryOperator.identity(), line));
        page.verbatim("", ansi::faint, alike.get(0).command());
      }
      unreadLogs().forEach(line -> page.labelled("unread", ansi::yellow, line));
      quietLogs().ifPresent(line -> page.labelled("quiet", ansi::faint, line));
      page.gap();
    }
    page.paragraph(ansi::bold, period());
    String day = "";
    for (Happening each : explanation.timeline()) {
      if (!day.equals(DAY.format(each.time()))) {
        day = DAY.format(each.time());
        page.paragraph(ansi::faint, day);
      }
      page.labelled(TIME.format(each.time()), ansi::cyan, name(each.object()) + ": " + each.what());
    }
    page.gap();
    remarks().forEach(remark -> page.paragraph(ansi::faint, remark));
    return page.text().stripTrailing() + "\n";
  }

  public String markdown() {
    StringBuilder page = new StringBuilder(MarkdownReport.inFull(report));
    if (!explanation.logs().isEmpty()) {
      page.append("### Logs\n\n");
      for (List<LogQuote> alike : telling()) {
        page.append(SafeText.markdown(names(alike))).append("\n\n");
        // Indented code, which no line of a log can end.
        Stream.concat(Stream.of("$ " + alike.get(0).command()), alike.get(0).lines().stream())
            .forEach(line -> page.append("    ").append(SafeText.oneLine(line)).append('\n'));
        page.append('\n');
      }
      Stream.concat(unreadLogs().map(line -> "Not read: " + line), quietLogs().stream())
          .forEach(line -> page.append(SafeText.markdown(line)).append("\n\n"));
    }
    page.append("### ").append(period()).append("\n\n");
    if (!explanation.timeline().isEmpty()) {
      page.append("| Time | Object | What |\n|---|---|---|\n");
      for (Happening each : explanation.timeline()) {
        page.append(
            "| %s | %s | %s |\n"
                .formatted(
                    each.time(),
                    SafeText.markdown(name(each.object())),
                    SafeText.markdown(each.what())));
      }
      page.append('\n');
    }
    remarks().forEach(remark -> page.append(SafeText.markdown(remark)).append("\n\n"));
    return page.toString().stripTrailing() + "\n";
  }

  /** Replicas that say the same but for their numbers are quoted once. */
  private Collection<List<LogQuote>> telling() {
    return explanation.logs().stream()
        .filter(log -> !log.lines().isEmpty())
        .collect(
            Collectors.groupingBy(
                log -> (log.container() + log.lines()).replaceAll("\\d+", ""),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }

  private Stream<String> unreadLogs() {
    return explanation.logs().stream()
        .filter(log -> log.failure() != null)
        .collect(
            Collectors.groupingBy(
                log -> String.valueOf(log.failure()), LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(each -> names(each.getValue()) + ": " + each.getKey());
  }

  private Optional<String> quietLogs() {
    return Optional.of(
            explanation.logs().stream()
                .filter(log -> log.lines().isEmpty() && log.failure() == null)
                .toList())
        .filter(logs -> !logs.isEmpty())
        .map(logs -> "Nothing stands out in " + names(logs));
  }

  private static String names(List<LogQuote> logs) {
    return Words.list(logs.stream().map(LogQuote::name).toList());
  }

  private String period() {
    return "Timeline from " + explanation.since() + " to " + explanation.now();
  }

  private List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    if (explanation.timeline().isEmpty()) {
      remarks.add("Nothing that was read changed in this time. An earlier --since shows more.");
    }
    if (explanation.leftOut() > 0) {
      remarks.add(
          "%s left out. To see all, add --since %s"
              .formatted(Words.count(explanation.leftOut(), "line"), explanation.since()));
    }
    explanation.notRead().forEach(gap -> remarks.add("Not read: " + gap));
    return remarks;
  }

  /** Without the namespace that most of them are in. */
  private String name(ObjectRef object) {
    ClusterId id = explanation.cluster().clusterId();
    if (object.api() == Api.GUEST) {
      return "guest " + object.display();
    }
    return id.isHosted() && id.controlPlaneNamespace().equals(object.namespace())
        ? object.kind() + " " + object.name()
        : object.display();
  }
}
