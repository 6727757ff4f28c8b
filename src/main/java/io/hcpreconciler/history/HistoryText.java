package io.hcpreconciler.history;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.support.Ansi;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Shell;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The history for a terminal. */
public final class HistoryText {
  private static final String ROW = "%-5s %-8s %-21s %-10s %8s %7s %9s %8s";

  /** In the list of all runs. `history RUN` shows every one. */
  private static final int CHANGES_SHOWN = 5;

  private final StringBuilder text = new StringBuilder();
  private final HubNames hubs = new HubNames();
  private final Ansi ansi;
  private final List<String> flags;

  private HistoryText(Ansi ansi, List<String> flags) {
    this.flags = flags;
    this.ansi = ansi;
  }

  /** The flags are those that a suggested command needs to find the same state. */
  public static String render(History history, Ansi ansi, List<String> flags) {
    if (history.runs().isEmpty()) {
      return "No runs yet.\n";
    }
    HistoryText page = new HistoryText(ansi, flags);
    List<History.Open> open = history.openFindings();
    history.runs().stream()
        .flatMap(run -> run.changes().stream())
        .forEach(each -> page.hubs.add(each.management(), each.hub()));
    if (open != null) {
      open.forEach(each -> page.hubs.add(each.management(), each.hub()));
    }
    page.heading(
        ROW.formatted(
            "RUN", "COMMAND", "STARTED", "STATUS", "CLUSTERS", "ERRORS", "WARNINGS", "CHANGES"));
    history.runs().forEach(run -> page.run(run, open == null));
    if (open != null && !open.isEmpty()) {
      page.line("");
      page.heading("Open findings");
      open.forEach(page::finding);
    }
    page.hubs.heading().ifPresent(page::line);
    return page.text.toString();
  }

  private void run(History.Run run, boolean inFull) {
    Report.Summary summary = run.summary();
    line(
        ROW.formatted(
                run.id(),
                run.command(),
                run.startedAt(),
                run.status().kebab(),
                summary.clusters(),
                summary.errors(),
                summary.warnings(),
                summary.changes())
            + (run.shard() == null ? "" : "  shard " + run.shard())
            + (run.resumed() ? "  resumed" : ""));
    run.changes().stream()
        .limit(inFull ? Long.MAX_VALUE : CHANGES_SHOWN)
        .forEach(change -> change(change, inFull));
    if (!inFull && run.changes().size() > CHANGES_SHOWN) {
      line(
          "      and %d more: hcp-reconciler history %d %s"
              .formatted(run.changes().size() - CHANGES_SHOWN, run.id(), Shell.join(flags))
              .stripTrailing());
    }
  }

  private void change(History.Entry change, boolean inFull) {
    line(
        "      %s: %s %s (%s)"
            .formatted(
                hubs.title(change.cluster(), change.management()),
                change.action(),
                change.object().display(),
                result(change)));
    if (inFull) {
      line("        at %s, for %s".formatted(change.at(), change.rule()));
      change
          .fields()
          .forEach(
              field ->
                  line(
                      "        %s: %s -> %s"
                          .formatted(field.path(), value(field.before()), value(field.after()))));
      if (change.reason() != null) {
        line("        " + change.reason());
      }
    }
  }

  static String result(History.Entry change) {
    return switch (change.state()) {
      case INTENDED -> "in doubt until the next apply";
      case NOT_MADE -> "not made";
      case UNKNOWN -> "perhaps made";
      case MADE ->
          change.outcome() != null
              ? change.outcome().kebab()
              : change.purpose() == Change.Purpose.REMEDY
                  ? "not verified yet"
                  : change.purpose().kebab();
    };
  }

  private void finding(History.Open open) {
    line(
        "  since %s  %-7s  %s: %s (%s%s)"
            .formatted(
                open.since(),
                open.severity().kebab(),
                hubs.title(open.cluster(), open.management()),
                open.message(),
                open.rule(),
                open.givenUp() ? ", given up" : open.symptom() ? ", a symptom" : ""));
  }

  private static String value(@Nullable JsonNode value) {
    return value == null ? "absent" : value.toString();
  }

  private void heading(String words) {
    text.append(ansi.bold(words)).append('\n');
  }

  private void line(String words) {
    text.append(SafeText.oneLine(words)).append('\n');
  }
}
