package io.hcpreconciler.report.format;

import static io.hcpreconciler.support.SafeText.markdown;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Markdown for a pull request: worst first, and short enough to be posted as one comment. */
public final class MarkdownReport {
  /** GitHub refuses a comment of more than 65,536 characters. */
  static final int LIMIT = 60_000;

  private MarkdownReport() {}

  static String render(Report report) {
    List<String> blocks = new ArrayList<>();
    report.incidents().forEach(incident -> blocks.add(incident(report, incident)));
    report
        .unread()
        .forEach(file -> blocks.add("**Not read:** " + markdown(file.display()) + "\n\n"));
    for (ClusterReport cluster : report.worstFirst()) {
      if (Wording.hasOnlyIncidents(report, cluster)) {
        continue;
      }
      List<String> parts = new ArrayList<>();
      cluster.causes().forEach(cause -> parts.add(cause(report, cluster, cause, false)));
      if (!cluster.unchecked().isEmpty()) {
        parts.add(unchecked(cluster));
      }
      if (!parts.isEmpty() || cluster.health() != Health.HEALTHY) {
        String status =
            cluster.status() == ClusterReport.Status.CLEAN
                ? "no findings"
                : cluster.status().kebab();
        String heading =
            "### %s (%s, %s)\n\n"
                .formatted(
                    markdown(Wording.title(report, cluster)), Wording.health(cluster), status);
        blocks.add(heading + (parts.isEmpty() ? "" : parts.remove(0)));
        blocks.addAll(parts);
      }
    }
    StringBuilder out =
        new StringBuilder(
            "## hcp-reconciler\n\n"
                + (report.simulation() == null
                    ? Wording.headline(report) + ". " + Wording.health(report) + ".\n\n"
                    : answer(report.simulation())));
    list(out, "- ", Wording.hubs(report).stream().map(SafeText::markdown));
    int shown = 0;
    while (shown < blocks.size() && out.length() + blocks.get(shown).length() < LIMIT) {
      out.append(blocks.get(shown++));
    }
    if (shown < blocks.size()) {
      out.append("_Cut short, ")
          .append(Words.count(blocks.size() - shown, "section"))
          .append(" before the end. `report.json` has everything._");
    }
    return out.toString().stripTrailing() + "\n";
  }

  /** The report's clusters with every symptom's evidence, however long that is. */
  public static String inFull(Report report) {
    StringBuilder out = new StringBuilder();
    for (ClusterReport cluster : report.clusters()) {
      out.append("## %s (%s)\n\n".formatted(markdown(cluster.id()), Wording.health(cluster)));
      out.append(cluster.hub() == null ? "" : "Hub: " + markdown(cluster.hub()) + "\n\n");
      cluster.causes().forEach(cause -> out.append(cause(report, cluster, cause, true)));
      out.append(cluster.unchecked().isEmpty() ? "" : unchecked(cluster));
    }
    return out.toString();
  }

  private static String answer(Simulation simulation) {
    SimulationAnswer answer = new SimulationAnswer(simulation);
    StringBuilder out = new StringBuilder("**" + markdown(answer.verdict()) + "**\n\n");
    list(out, "1. ", simulation.first().stream().map(SafeText::markdown));
    answer.closing().forEach(line -> out.append(markdown(line)).append("\n\n"));
    return out.toString();
  }

  private static String incident(Report report, Incident incident) {
    StringBuilder out =
        new StringBuilder(
            "### %s\n\n**%s**: %s\n\n%s\n\n"
                .formatted(
                    Words.capital(Wording.name(report, incident)),
                    incident.severity().kebab(),
                    markdown(Wording.headline(incident)),
                    markdown(Wording.where(incident))));
    list(out, "- ", incident.evidence().stream().map(SafeText::markdown));
    out.append(remedy(incident.remedy()));
    List<ClusterReport> members = report.membersOf(incident);
    list(
        out,
        "- ",
        members.stream()
            .limit(Wording.MAX_MEMBERS)
            .map(
                member ->
                    "%s (**%s**): %s"
                        .formatted(
                            markdown(Wording.title(report, member)),
                            Wording.health(member),
                            markdown(Wording.part(incident, member)))));
    Stream.of(Wording.moreMembers(members), Wording.unreadMembers(report, members))
        .flatMap(Optional::stream)
        .forEach(note -> out.append(markdown(note)).append("\n\n"));
    return out.toString();
  }

  private static String cause(Report report, ClusterReport cluster, Finding cause, boolean inFull) {
    String remedy = Wording.ownRemedy(report, cause).map(MarkdownReport::remedy).orElse("");
    Optional<Incident> incident = report.incidentOf(cause);
    if (incident.isPresent()) {
      return heading(cluster, cause)
          + ": see "
          + Wording.name(report, incident.get())
          + "\n\n"
          + remedy;
    }
    StringBuilder out =
        new StringBuilder(
            heading(cluster, cause) + "\n\n" + markdown(Wording.where(cause)) + "\n\n");
    if (cause.waived() != null) {
      return out.append("Waived: ").append(markdown(cause.waived())).append("\n\n").toString();
    }
    list(out, "- ", cause.evidence().stream().map(SafeText::markdown));
    list(
        out,
        "* Symptom, ",
        cluster.symptomsOf(cause).stream()
            .map(f -> heading(cluster, f) + (inFull ? details(f) : "")));
    return out + remedy;
  }

  private static String details(Finding symptom) {
    return Stream.concat(Stream.of(Wording.where(symptom)), symptom.evidence().stream())
        .map(line -> "\n  - " + markdown(line))
        .collect(Collectors.joining());
  }

  private static String remedy(Remedy remedy) {
    StringBuilder out = new StringBuilder();
    out.append("**Fix** (%s): %s\n\n".formatted(remedy.mode().kebab(), markdown(remedy.summary())));
    list(out, "1. ", remedy.instructions().stream().map(SafeText::markdown));
    list(
        out,
        "- ",
        Wording.notes(remedy).entrySet().stream()
            .map(e -> e.getKey() + ": " + markdown(e.getValue())));
    remedy.steps().forEach(step -> out.append(step(step)));
    if (remedy.command() != null) {
      out.append(fenced("sh", SafeText.oneLine(remedy.command()))).append("\n\n");
    }
    return out.toString();
  }

  private static String heading(ClusterReport cluster, Finding finding) {
    return "**%s**: %s (%s)"
        .formatted(
            Wording.standing(cluster, finding),
            markdown(finding.message()),
            markdown(finding.rule()));
  }

  private static String step(Step step) {
    return markdown(Wording.step(step))
        + step.asPatch().map(MarkdownReport::diff).orElse("")
        + "\n\n";
  }

  private static String diff(Step.Patch patch) {
    return ":\n\n" + fenced("diff", String.join("\n", PatchDiff.lines(patch.patch())));
  }

  private static String fenced(String language, String code) {
    String fence = "```";
    while (code.contains(fence)) {
      fence += fence;
    }
    return fence + language + "\n" + code + "\n" + fence;
  }

  private static String unchecked(ClusterReport cluster) {
    boolean incomplete = cluster.status() == ClusterReport.Status.INCOMPLETE;
    StringBuilder out = new StringBuilder(incomplete ? "<details open>" : "<details>");
    out.append("<summary>Not checked</summary>\n\n");
    list(
        out,
        "- ",
        Wording.uncheckedByReason(cluster).entrySet().stream()
            .map(e -> markdown(e.getKey()) + ": " + markdown(String.join(", ", e.getValue()))));
    return out.append("</details>\n\n").toString();
  }

  private static void list(StringBuilder out, String marker, Stream<String> items) {
    String list = items.map(item -> marker + item + "\n").collect(Collectors.joining());
    out.append(list).append(list.isEmpty() ? "" : "\n");
  }
}
