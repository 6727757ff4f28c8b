package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.support.Ansi;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report for a terminal or a log: incidents, then clusters worst first, then the totals. */
public final class TextReport {
  public static final int USUAL_WIDTH = 100;

  private static final int MAX_NAMES = 10;
  private static final int MAX_REASONS = 3;

  private final Report report;
  private final Ansi ansi;
  private final NextStep next;
  private final TextPage page;

  private TextReport(Report report, Ansi ansi, int width, NextStep next) {
    this.report = report;
    this.ansi = ansi;
    this.next = next;
    this.page = new TextPage(width);
  }

  public static String render(Report report, Ansi ansi, int width, NextStep next) {
    return new TextReport(report, ansi, width, next).render();
  }

  /** The report's clusters with every symptom, for a command that writes no file. */
  public static TextPage inFull(Report report, Ansi ansi, int width, NextStep next) {
    TextReport text = new TextReport(report, ansi, width, next);
    report.clusters().forEach(cluster -> text.cluster(cluster, true));
    return text.page;
  }

  private String render() {
    if (report.simulation() != null) {
      return simulation(report.simulation());
    }
    report.incidents().forEach(this::incident);
    List<ClusterReport> quiet = new ArrayList<>();
    for (ClusterReport cluster : report.worstFirst()) {
      if (cluster.findings().isEmpty() && cluster.status() != ClusterReport.Status.INCOMPLETE) {
        quiet.add(cluster);
      } else if (!Wording.hasOnlyIncidents(report, cluster)) {
        cluster(cluster);
      }
    }
    report.unread().forEach(unread -> page.labelled("unread", ansi::yellow, unread.display()));
    quiet(quiet);
    page.gap();
    report.awaitedInVain().forEach(late -> page.labelled("not back", ansi::red, late.display()));
    page.gap();
    totals();
    return page.text();
  }

  /** Only the clusters that the change touches, and then the advice. */
  private String simulation(Simulation simulation) {
    SimulationAnswer answer = new SimulationAnswer(simulation);
    report.worstFirst().stream()
        .filter(
            each ->
                !each.findings().isEmpty()
                    || !each.unchecked().isEmpty()
                    || each.health().isBroken())
        .forEach(this::cluster);
    report.unread().forEach(unread -> page.labelled("unread", ansi::yellow, unread.display()));
    page.gap();
    Wording.hubs(report).forEach(line -> page.paragraph(ansi::faint, line));
    page.heading(Wording.headline(report) + ": " + SafeText.oneLine(next.path(JsonReport.FILE)));
    page.paragraph(
        switch (simulation.verdict()) {
          case UNSAFE -> ansi::red;
          case UNKNOWN -> ansi::yellow;
          case SAFE -> ansi::green;
        },
        answer.verdict());
    if (!simulation.first().isEmpty()) {
      page.gap();
      page.paragraph(ansi::bold, "Do first:");
      for (int i = 0; i < simulation.first().size(); i++) {
        page.labelled((i + 1) + ".", ansi::bold, simulation.first().get(i));
      }
    }
    page.gap();
    answer.closing().forEach(line -> page.paragraph(ansi::bold, line));
    return page.text();
  }

  private void totals() {
    Report.Summary summary = report.summary();
    Wording.hubs(report).forEach(line -> page.paragraph(ansi::faint, line));
    if (!report.clusters().isEmpty()) {
      page.paragraph(colour(report.worstHealth().kebab()), Wording.health(report) + ".");
    }
    page.paragraph(
        summary.errors() > 0
            ? ansi::red
            : summary.warnings() + summary.incomplete() > 0 ? ansi::yellow : ansi::bold,
        Wording.headline(report)
            + (report.run().command().equals("apply")
                ? "; " + Words.count(summary.changes(), "change") + " made"
                : "")
            + ".");
    if (report.notBack() != null) {
      int late = report.awaitedInVain().size();
      page.paragraph(
          late == 0 ? ansi::green : ansi::red,
          late == 0
              ? "Every cluster that was ever available is back."
              : "The wait is over, and " + late + (late == 1 ? " is" : " are") + " not back.");
    }
    page.heading(
        "Run "
            + report.run().id()
            + (report.run().resumed() ? " (resumed)" : "")
            + ": "
            + SafeText.oneLine(next.path(JsonReport.FILE)));
  }

  private void incident(Incident incident) {
    page.paragraph(
        ansi::bold,
        Words.capital(Wording.name(report, incident)) + "   " + Wording.where(incident));
    String severity = incident.severity().kebab();
    page.labelled(severity, colour(severity), Wording.headline(incident));
    incident.evidence().forEach(line -> page.continued(UnaryOperator.identity(), line));
    page.labelled(
        "fix",
        ansi::green,
        incident.remedy().summary() + " (" + incident.remedy().mode().kebab() + ")");
    incident.remedy().instructions().forEach(line -> page.item("- ", line));
    List<ClusterReport> members = report.membersOf(incident);
    for (ClusterReport member : members.stream().limit(Wording.MAX_MEMBERS).toList()) {
      String health = member.health().kebab();
      page.labelled(
          health,
          colour(health),
          Wording.title(report, member) + ": " + Wording.part(incident, member));
    }
    Wording.moreMembers(members).ifPresent(more -> page.continued(ansi::faint, more));
    Wording.unreadMembers(report, members)
        .ifPresent(why -> page.labelled("unseen", ansi::yellow, why));
    page.gap();
  }

  private void cluster(ClusterReport cluster) {
    cluster(cluster, false);
  }

  private void cluster(ClusterReport cluster, boolean inFull) {
    boolean incomplete = cluster.status() == ClusterReport.Status.INCOMPLETE;
    page.heading(
        ansi.bold(SafeText.oneLine(Wording.title(report, cluster)))
            + Stream.of(cluster.version(), cluster.platform())
                .filter(Objects::nonNull)
                .map(fact -> "   " + SafeText.oneLine(fact))
                .collect(Collectors.joining())
            // A simulation learns of a cluster's health only whether it is down.
            + (report.simulation() != null && !cluster.health().isBroken()
                ? ""
                : "   " + colour(cluster.health().kebab()).apply(Wording.health(cluster)))
            + (incomplete ? "   " + ansi.yellow("incomplete") : "")
            + (inFull && cluster.hub() != null ? "   on " + SafeText.oneLine(cluster.hub()) : ""));
    new TextFindings(page, ansi, next, report, cluster, inFull).write();
    Map<String, List<String>> reasons = Wording.uncheckedByReason(cluster);
    if (incomplete || reasons.size() <= MAX_REASONS) {
      reasons.forEach(
          (reason, rules) ->
              page.labelled(
                  "unseen", incomplete ? ansi::yellow : ansi::faint, count(rules) + ": " + reason));
    } else {
      page.labelled("unseen", ansi::faint, unchecked(cluster));
    }
    page.gap();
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
            page.labelled(
                quiet.label(),
                colour(quiet.label()),
                names.stream().limit(MAX_NAMES).collect(Collectors.joining(", "))
                    + (names.size() > MAX_NAMES
                        ? " and " + (names.size() - MAX_NAMES) + " more"
                        : "")
                    + (quiet.note().isEmpty() ? "" : " (" + quiet.note() + ")")));
  }

  private Quiet quiet(ClusterReport cluster) {
    Set<String> rules =
        cluster.unchecked().stream().map(Unchecked::rule).collect(Collectors.toSet());
    String unchecked = rules.isEmpty() ? "" : unchecked(cluster);
    if (cluster.status() == ClusterReport.Status.SKIPPED) {
      return new Quiet("skipped", "being deleted");
    } else if (!rules.isEmpty()
        && report.rules().stream()
            .noneMatch(rule -> rule.types().contains(cluster.type()) && !rules.contains(rule.id()))
        && !cluster.health().isBroken()) {
      return new Quiet("unseen", unchecked);
    }
    return new Quiet(
        cluster.health().kebab(),
        switch (cluster.health()) {
          case DOWN, DEGRADED -> "run without --rule to see why";
          case UNKNOWN ->
              "no finding in what was checked" + (rules.isEmpty() ? "" : "; " + unchecked);
          case PROGRESSING ->
              cluster.unchecked().stream()
                  .map(Unchecked::reason)
                  .filter(reason -> reason.matches(".*(installing|upgrading).*"))
                  .findFirst()
                  .orElse("installing or upgrading");
          case HEALTHY -> unchecked;
        });
  }

  /** In one line, with the reason that holds for the most rules. */
  private static String unchecked(ClusterReport cluster) {
    Map<String, List<String>> reasons = Wording.uncheckedByReason(cluster);
    return count(cluster.unchecked().stream().map(Unchecked::rule).toList())
        + ": "
        + Wording.mainReason(cluster)
        + (reasons.size() > 1 ? ", and more" : "");
  }

  private static String count(List<String> rules) {
    long distinct = rules.stream().distinct().count();
    return (distinct == 1 ? rules.get(0) : distinct + " rules") + " unchecked";
  }

  private UnaryOperator<String> colour(String word) {
    return TextFindings.colour(ansi, word);
  }
}
