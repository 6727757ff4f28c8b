package io.hcpreconciler.report;

import io.hcpreconciler.model.Api;
import io.hcpreconciler.model.ClusterReport;
import io.hcpreconciler.model.Finding;
import io.hcpreconciler.model.NodeFit;
import io.hcpreconciler.model.Remedy;
import io.hcpreconciler.model.Report;
import io.hcpreconciler.model.Severity;
import io.hcpreconciler.model.Step;
import io.hcpreconciler.model.Unchecked;
import io.hcpreconciler.model.Unread;
import io.hcpreconciler.model.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report for a terminal or a log: worst first, each cause with its symptoms and its cure. */
public final class TextReport {
  private static final int WIDTH = 100;
  private static final int LABEL = 9;
  private static final String INDENT = " ".repeat(2 + LABEL);
  private static final int MAX_NODES = 8;
  private static final int MAX_NAMES = 10;

  private final Report report;
  private final Ink ink;
  private final NextStep next;
  private final StringBuilder text = new StringBuilder();

  private TextReport(Report report, Ink ink, NextStep next) {
    this.report = report;
    this.ink = ink;
    this.next = next;
  }

  public static String render(Report report, Ink ink, NextStep next) {
    return new TextReport(report, ink, next).render();
  }

  private String render() {
    Map<Boolean, List<ClusterReport>> clusters =
        report.worstFirst().stream()
            .collect(
                Collectors.partitioningBy(
                    c -> c.findings().isEmpty() && c.status() != ClusterReport.Status.INCOMPLETE));
    clusters.getOrDefault(false, List.of()).forEach(this::cluster);
    for (Unread unread : report.unread()) {
      labelled("unread", ink::yellow, unread.display());
    }
    quiet(clusters.getOrDefault(true, List.of()));
    if (text.length() > 1 && text.charAt(text.length() - 2) != '\n') {
      text.append('\n');
    }
    Report.Summary summary = report.summary();
    String headline =
        Prose.headline(report)
            + (report.run().command().equals("apply")
                ? "; " + Words.count(summary.changes(), "change") + " made"
                : "")
            + ".";
    text.append(
        summary.errors() > 0
            ? ink.red(headline)
            : summary.warnings() + summary.incomplete() > 0
                ? ink.yellow(headline)
                : ink.green(headline));
    return text
        + " Run "
        + report.run().id()
        + (report.run().resumed() ? " (resumed)" : "")
        + ": "
        + Ink.plain(next.out().resolve(JsonReport.FILE).toString())
        + "\n";
  }

  private void cluster(ClusterReport cluster) {
    text.append(ink.bold(Ink.plain(Prose.title(report, cluster))));
    Stream.of(cluster.version(), cluster.platform())
        .filter(Objects::nonNull)
        .forEach(fact -> text.append("   ").append(Ink.plain(fact)));
    text.append(
            cluster.status() == ClusterReport.Status.INCOMPLETE
                ? "   " + ink.yellow("incomplete")
                : "")
        .append('\n');
    for (Finding cause : cluster.causes()) {
      incident(cluster, cause);
    }
    boolean incomplete = cluster.status() == ClusterReport.Status.INCOMPLETE;
    Prose.uncheckedByReason(cluster)
        .forEach(
            (reason, rules) ->
                labelled(
                    "unseen",
                    incomplete ? ink::yellow : ink::faint,
                    unchecked(rules) + ": " + reason));
    text.append(cluster.unchecked().isEmpty() ? "" : "\n");
  }

  private void incident(ClusterReport cluster, Finding cause) {
    if (cause.waived() != null) {
      labelled(
          "waived", ink::faint, cause.message() + " (" + cause.rule() + "): " + cause.waived());
      text.append('\n');
      return;
    }
    UnaryOperator<String> colour =
        !cause.counts()
            ? ink::green
            : cause.severity() == Severity.ERROR
                ? ink::red
                : cause.severity() == Severity.WARNING ? ink::yellow : ink::cyan;
    labelled(cause.counts() ? cause.severity().wire() : "cured", colour, cause.message());
    verbatim(ink::faint, cause.rule() + "   " + Prose.where(cause));
    cause.evidence().forEach(this::continued);
    nodes(cause.nodes());
    for (Finding symptom : cluster.symptomsOf(cause)) {
      labelled("causes", ink::yellow, symptom.message());
      verbatim(ink::faint, symptom.rule() + "   " + Prose.where(symptom));
      nodes(symptom.nodes());
    }
    if (cause.remedy() != null) {
      remedy(cluster, cause, cause.remedy());
    }
    text.append('\n');
  }

  /** Those that can take a replica come first, since they are the few. */
  private void nodes(List<NodeFit> nodes) {
    List<NodeFit> shown =
        nodes.stream().sorted(Comparator.comparing(NodeFit::state)).limit(MAX_NODES).toList();
    int width = shown.stream().mapToInt(fit -> fit.node().length()).max().orElse(0);
    shown.forEach(
        fit ->
            verbatim(
                UnaryOperator.identity(),
                "  " + fit.node() + " ".repeat(width - fit.node().length() + 3) + fit.reason()));
    if (nodes.size() > shown.size()) {
      verbatim(ink::faint, "  and " + (nodes.size() - shown.size()) + " more in the report");
    }
  }

  private void remedy(ClusterReport cluster, Finding cause, Remedy remedy) {
    labelled("fix", ink::green, remedy.summary() + " (" + remedy.mode().wire() + ")");
    // Not wrapped: many are commands to paste.
    remedy.instructions().forEach(line -> verbatim(UnaryOperator.identity(), "- " + line));
    for (Step step : remedy.steps()) {
      if (step instanceof Step.Patch patch) {
        label("patch", ink::green)
            .append(
                Ink.plain(
                    patch.object().display()
                        + (patch.object().api() == Api.GUEST ? ", in the guest" : "")))
            .append('\n');
        PatchDiff.lines(patch.patch())
            .forEach(
                line ->
                    verbatim(
                        line.startsWith("+")
                            ? ink::green
                            : line.startsWith("-") ? ink::red : ink::faint,
                        "  " + line));
        verbatim(ink::faint, next.out().resolve(patch.file()).toString());
      } else {
        labelled("evict", ink::green, step.object().display());
      }
    }
    Prose.notes(remedy)
        .forEach(
            (label, note) ->
                labelled(
                    label.toLowerCase(Locale.ROOT).replace("-", ""),
                    label.equals("Risk") ? ink::yellow : ink::green,
                    note));
    next.command(cluster, cause, remedy)
        .ifPresent(
            command -> label("run", ink::green).append(ink.cyan(Ink.plain(command))).append('\n'));
  }

  /** What is said of clusters that have nothing to show. */
  private record Quiet(String label, String note) {}

  /** Such clusters take a line between them, which still says what was not seen. */
  private void quiet(List<ClusterReport> clusters) {
    Map<Quiet, List<String>> groups =
        clusters.stream()
            .collect(
                Collectors.groupingBy(
                    this::quiet,
                    LinkedHashMap::new,
                    Collectors.mapping(
                        cluster -> Prose.title(report, cluster), Collectors.toList())));
    groups.forEach(
        (quiet, names) ->
            labelled(
                quiet.label(),
                quiet.label().equals("clean") ? ink::green : ink::faint,
                names.stream().limit(MAX_NAMES).collect(Collectors.joining(", "))
                    + (names.size() > MAX_NAMES
                        ? " and " + (names.size() - MAX_NAMES) + " more"
                        : "")
                    + quiet.note()));
  }

  private Quiet quiet(ClusterReport cluster) {
    List<String> rules = cluster.unchecked().stream().map(Unchecked::rule).toList();
    if (cluster.status() == ClusterReport.Status.SKIPPED) {
      return new Quiet("skipped", " (being deleted)");
    } else if (rules.isEmpty()) {
      return new Quiet("clean", "");
    }
    boolean judged =
        report.rules().stream()
            .anyMatch(rule -> rule.types().contains(cluster.type()) && !rules.contains(rule.id()));
    Set<String> reasons = Prose.uncheckedByReason(cluster).keySet();
    return new Quiet(
        judged ? "clean" : "unseen",
        " ("
            + unchecked(rules)
            + ": "
            + reasons.iterator().next()
            + (reasons.size() > 1 ? ", and more" : "")
            + ")");
  }

  private static String unchecked(List<String> rules) {
    Set<String> distinct = new LinkedHashSet<>(rules);
    return (distinct.size() == 1 ? rules.get(0) : distinct.size() + " rules") + " unchecked";
  }

  private StringBuilder label(String label, UnaryOperator<String> colour) {
    return text.append("  ")
        .append(colour.apply(label))
        .append(" ".repeat(Math.max(1, LABEL - label.length())));
  }

  private void labelled(String label, UnaryOperator<String> colour, String message) {
    label(label, colour).append(wrap(message)).append('\n');
  }

  private void continued(String message) {
    text.append(INDENT).append(wrap(message)).append('\n');
  }

  private void verbatim(UnaryOperator<String> colour, String line) {
    text.append(INDENT).append(colour.apply(Ink.plain(line))).append('\n');
  }

  private static String wrap(String message) {
    StringBuilder wrapped = new StringBuilder();
    int column = INDENT.length();
    for (String word : Ink.plain(message).split(" ", -1)) {
      if (!wrapped.isEmpty()) {
        boolean fits = column + 1 + word.length() <= WIDTH;
        wrapped.append(fits ? " " : "\n" + INDENT);
        column = fits ? column + 1 : INDENT.length();
      }
      wrapped.append(word);
      column += word.length();
    }
    return wrapped.toString();
  }
}
