package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.NodeFit;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.support.Ansi;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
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
import org.apache.commons.text.WordUtils;

/** The report for a terminal or a log: worst first, each cause with its symptoms and its cure. */
public final class TextReport {
  private static final int WIDTH = 100;
  private static final int LABEL = 9;
  private static final String INDENT = " ".repeat(2 + LABEL);
  private static final int MAX_NODES = 8;
  private static final int MAX_NAMES = 10;

  private final Report report;
  private final Ansi ansi;
  private final NextStep next;
  private final StringBuilder text = new StringBuilder();

  private TextReport(Report report, Ansi ansi, NextStep next) {
    this.report = report;
    this.ansi = ansi;
    this.next = next;
  }

  public static String render(Report report, Ansi ansi, NextStep next) {
    return new TextReport(report, ansi, next).render();
  }

  private String render() {
    Map<Boolean, List<ClusterReport>> clusters =
        report.worstFirst().stream()
            .collect(
                Collectors.partitioningBy(
                    c -> c.findings().isEmpty() && c.status() != ClusterReport.Status.INCOMPLETE));
    clusters.getOrDefault(false, List.of()).forEach(this::cluster);
    for (Unread unread : report.unread()) {
      labelled("unread", ansi::yellow, unread.display());
    }
    quiet(clusters.getOrDefault(true, List.of()));
    if (text.length() > 1 && text.charAt(text.length() - 2) != '\n') {
      text.append('\n');
    }
    Report.Summary summary = report.summary();
    String headline =
        Wording.headline(report)
            + (report.run().command().equals("apply")
                ? "; " + Words.count(summary.changes(), "change") + " made"
                : "")
            + ".";
    text.append(
        summary.errors() > 0
            ? ansi.red(headline)
            : summary.warnings() + summary.incomplete() > 0
                ? ansi.yellow(headline)
                : ansi.green(headline));
    return text
        + " Run "
        + report.run().id()
        + (report.run().resumed() ? " (resumed)" : "")
        + ": "
        + SafeText.oneLine(next.out().resolve(JsonReport.FILE).toString())
        + "\n";
  }

  private void cluster(ClusterReport cluster) {
    text.append(ansi.bold(SafeText.oneLine(Wording.title(report, cluster))));
    Stream.of(cluster.version(), cluster.platform())
        .filter(Objects::nonNull)
        .forEach(fact -> text.append("   ").append(SafeText.oneLine(fact)));
    text.append(
            cluster.status() == ClusterReport.Status.INCOMPLETE
                ? "   " + ansi.yellow("incomplete")
                : "")
        .append('\n');
    for (Finding cause : cluster.causes()) {
      incident(cluster, cause);
    }
    boolean incomplete = cluster.status() == ClusterReport.Status.INCOMPLETE;
    Wording.uncheckedByReason(cluster)
        .forEach(
            (reason, rules) ->
                labelled(
                    "unseen",
                    incomplete ? ansi::yellow : ansi::faint,
                    unchecked(rules) + ": " + reason));
    text.append(cluster.unchecked().isEmpty() ? "" : "\n");
  }

  private void incident(ClusterReport cluster, Finding cause) {
    if (cause.waived() != null) {
      labelled(
          "waived", ansi::faint, cause.message() + " (" + cause.rule() + "): " + cause.waived());
      text.append('\n');
      return;
    }
    String standing = Wording.standing(cluster, cause);
    labelled(standing, colour(standing), cause.message());
    verbatim(ansi::faint, cause.rule() + "   " + Wording.where(cause));
    cause.evidence().forEach(this::continued);
    nodes(cause.nodes());
    for (Finding symptom : cluster.symptomsOf(cause)) {
      String state = Wording.standing(cluster, symptom);
      if (cluster.stateOf(symptom) == ClusterReport.State.OPEN) {
        labelled("causes", ansi::yellow, symptom.message());
      } else {
        labelled("caused", colour(state), symptom.message() + " (" + state + ")");
      }
      verbatim(ansi::faint, symptom.rule() + "   " + Wording.where(symptom));
      nodes(symptom.nodes());
    }
    if (cause.remedy() != null) {
      remedy(cluster, cause, cause.remedy());
    }
    text.append('\n');
  }

  private UnaryOperator<String> colour(String standing) {
    return switch (standing) {
      case "error" -> ansi::red;
      case "warning" -> ansi::yellow;
      case "cured" -> ansi::green;
      case "waived" -> ansi::faint;
      default -> ansi::cyan;
    };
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
      verbatim(ansi::faint, "  and " + (nodes.size() - shown.size()) + " more in the report");
    }
  }

  private void remedy(ClusterReport cluster, Finding cause, Remedy remedy) {
    labelled("fix", ansi::green, remedy.summary() + " (" + remedy.mode().kebab() + ")");
    // Not wrapped: many are commands to paste.
    remedy.instructions().forEach(line -> verbatim(UnaryOperator.identity(), "- " + line));
    for (Step step : remedy.steps()) {
      String place = step.object().api() == Api.GUEST ? ", in the guest" : "";
      label(step.verb(), ansi::green)
          .append(SafeText.oneLine(step.object().display() + place))
          .append('\n');
      step.asPatch().ifPresent(this::diff);
    }
    Wording.notes(remedy)
        .forEach(
            (label, note) ->
                labelled(
                    label.toLowerCase(Locale.ROOT).replace("-", ""),
                    label.equals("Risk") ? ansi::yellow : ansi::green,
                    note));
    next.command(cluster, cause, remedy)
        .ifPresent(
            command ->
                label("run", ansi::green)
                    .append(ansi.cyan(SafeText.oneLine(command)))
                    .append('\n'));
  }

  private void diff(Step.Patch patch) {
    for (String line : PatchDiff.lines(patch.patch())) {
      verbatim(
          line.startsWith("+") ? ansi::green : line.startsWith("-") ? ansi::red : ansi::faint,
          "  " + line);
    }
    verbatim(ansi::faint, next.out().resolve(patch.file()).toString());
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
                        cluster -> Wording.title(report, cluster), Collectors.toList())));
    groups.forEach(
        (quiet, names) ->
            labelled(
                quiet.label(),
                quiet.label().equals("clean") ? ansi::green : ansi::faint,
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
    Set<String> reasons = Wording.uncheckedByReason(cluster).keySet();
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
    text.append(INDENT).append(colour.apply(SafeText.oneLine(line))).append('\n');
  }

  private static String wrap(String message) {
    return WordUtils.wrap(SafeText.oneLine(message), WIDTH - INDENT.length(), "\n" + INDENT, false);
  }
}
