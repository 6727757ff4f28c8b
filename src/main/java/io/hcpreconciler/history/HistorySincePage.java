package io.hcpreconciler.history;

import io.hcpreconciler.store.ClosedFinding;
import io.hcpreconciler.support.Ansi;
import io.hcpreconciler.support.Durations;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code history --since} for people: the same tables as text or as Markdown. */
public final class HistorySincePage {
  private record Table(String title, List<String> columns, List<List<String>> rows) {
    static <T> Table of(
        String title, List<String> columns, List<T> items, Function<T, List<String>> row) {
      return new Table(
          title + " (" + items.size() + ")", columns, items.stream().map(row).toList());
    }
  }

  private final HistorySince history;
  private final HubNames hubs;

  public HistorySincePage(HistorySince history) {
    this.history = history;
    this.hubs = new HubNames();
    Stream.of(history.appeared(), history.cured(), history.closed(), history.stillOpen())
        .flatMap(List::stream)
        .forEach(each -> hubs.add(each.management(), each.hub()));
    history.changes().forEach(each -> hubs.add(each.change().management(), each.change().hub()));
  }

  public String text(Ansi ansi) {
    StringBuilder page = new StringBuilder();
    summary().forEach(line -> page.append(line).append('\n'));
    hubs.heading().ifPresent(line -> page.append(SafeText.oneLine(line)).append('\n'));
    for (Table table : tables()) {
      List<List<String>> rows =
          Stream.concat(
                  Stream.of(
                      table.columns().stream().map(name -> name.toUpperCase(Locale.ROOT)).toList()),
                  table.rows().stream())
              .map(row -> row.stream().map(SafeText::oneLine).toList())
              .toList();
      String layout =
          IntStream.range(0, table.columns().size() - 1)
              .map(
                  column ->
                      rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow())
              .mapToObj(width -> "  %-" + width + "s")
              .collect(Collectors.joining("", "", "  %s\n"));
      page.append('\n').append(ansi.bold(table.title())).append('\n');
      rows.forEach(row -> page.append(layout.formatted(row.toArray())));
    }
    return page.toString();
  }

  public String markdown() {
    StringBuilder page = new StringBuilder("## hcp-reconciler history\n");
    summary().forEach(line -> page.append('\n').append(line).append('\n'));
    hubs.heading()
        .ifPresent(line -> page.append('\n').append(SafeText.markdown(line)).append('\n'));
    for (Table table : tables()) {
      page.append("\n### ")
          .append(table.title())
          .append("\n\n")
          .append(markdownRow(table.columns()));
      page.append("|---".repeat(table.columns().size())).append("|\n");
      table.rows().forEach(row -> page.append(markdownRow(row)));
    }
    return page.toString();
  }

  private static String markdownRow(List<String> cells) {
    return cells.stream().map(SafeText::markdown).collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private List<String> summary() {
    Instant lastRun = history.lastRunAt();
    List<String> lines = new ArrayList<>();
    lines.add(
        "Since %s: %d new, %d cured, %d recurring, %s."
            .formatted(
                history.since(),
                history.appeared().size(),
                history.cured().size(),
                history.recurring().size(),
                Words.count(history.changes().size(), "change")));
    if (lastRun == null) {
      lines.add("No run has finished yet, so nothing is known.");
    } else if (lastRun.isBefore(history.since())) {
      lines.add(
          "No run has finished since then, so nothing is known. The last was at " + lastRun + ".");
    } else {
      lines.add("The last run finished at " + lastRun + ".");
    }
    if (history.unrecordedUntil() != null) {
      lines.add("Findings that closed up to " + history.unrecordedUntil() + " are not on record.");
    }
    return lines;
  }

  private List<Table> tables() {
    return Stream.of(
            Table.of(
                "New",
                List.of("First seen", "Cluster", "Lasted", "Now", "Finding"),
                history.appeared(),
                each -> row(each.since(), each, fate(each), finding(each))),
            Table.of(
                "Cured",
                List.of("At", "Cluster", "Lasted", "By", "Finding"),
                history.cured(),
                each ->
                    row(
                        each.until(),
                        each,
                        curer(each),
                        finding(each)
                            + (each.remedy() == null ? "" : ". Remedy: " + each.remedy()))),
            Table.of(
                "Keeps coming back",
                List.of("Last", "Cluster", "Came back", "Now", "Finding"),
                history.recurring(),
                each ->
                    List.of(
                        each.lastAt().toString(),
                        hubs.title(each.cluster(), each.management()),
                        Words.count(each.times(), "time"),
                        each.open() ? "open" : "closed",
                        each.message() + " (" + each.rule() + ")")),
            Table.of(
                "Closed without a cure",
                List.of("At", "Cluster", "Lasted", "Why", "Finding"),
                history.closed(),
                each -> row(each.until(), each, fate(each), finding(each))),
            Table.of(
                "Still open from before",
                List.of("First seen", "Cluster", "Lasted", "Last seen", "Finding"),
                history.stillOpen(),
                each -> row(each.since(), each, each.until().toString(), finding(each))),
            Table.of(
                "Changes",
                List.of("At", "Cluster", "Run", "Result", "Change"),
                history.changes(),
                this::change))
        .filter(table -> !table.rows().isEmpty())
        .toList();
  }

  private List<String> row(Instant at, Occurrence each, String state, String finding) {
    String lasted =
        each.seconds() == 0 ? "0s" : Durations.format(Duration.ofSeconds(each.seconds()));
    return List.of(
        at.toString(), hubs.title(each.cluster(), each.management()), lasted, state, finding);
  }

  private List<String> change(HistorySince.Written written) {
    History.Entry change = written.change();
    return List.of(
        change.at().toString(),
        hubs.title(change.cluster(), change.management()),
        String.valueOf(written.run()),
        HistoryText.result(change),
        "%s %s (%s)".formatted(change.action(), change.object().display(), change.rule()));
  }

  private static String finding(Occurrence each) {
    return "%s: %s (%s)".formatted(each.severity().kebab(), each.message(), each.rule());
  }

  private static String fate(Occurrence each) {
    return each.reason() == null
        ? "open"
        : each.wasCured() ? "cured" : each.reason().kebab().replace('-', ' ');
  }

  private static String curer(Occurrence each) {
    if (each.run() == null) {
      return "someone else, or itself";
    }
    return (each.reason() == ClosedFinding.Reason.CURED_BY_APPLY ? "" : "perhaps ")
        + "apply, run "
        + each.run();
  }
}
