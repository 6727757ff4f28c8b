package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.NodeFit;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.support.Ansi;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** One cluster's findings for a terminal. What several of them have in common is said once. */
final class TextFindings {
  private static final int MAX_NODES = 8;
  private static final int MAX_SYMPTOMS = 4;

  /** Up to this many symptoms come with their rule, their object and their nodes. */
  private static final int DETAILED_SYMPTOMS = 2;

  private final TextPage page;
  private final Ansi ansi;
  private final NextStep next;
  private final Report report;
  private final ClusterReport cluster;
  private final boolean inFull;
  private final Set<String> evidence = new HashSet<>();
  private final Set<List<NodeFit>> tables = new HashSet<>();

  /** The remedy that "as above" means. */
  private Remedy above = Remedy.manual("", List.of());

  TextFindings(
      TextPage page,
      Ansi ansi,
      NextStep next,
      Report report,
      ClusterReport cluster,
      boolean inFull) {
    this.inFull = inFull;
    this.page = page;
    this.ansi = ansi;
    this.next = next;
    this.report = report;
    this.cluster = cluster;
  }

  static UnaryOperator<String> colour(Ansi ansi, String word) {
    return switch (word) {
      case "error", "down", "degraded" -> ansi::red;
      case "warning" -> ansi::yellow;
      case "cured", "healthy" -> ansi::green;
      case "waived", "unknown", "unseen", "skipped" -> ansi::faint;
      default -> ansi::cyan;
    };
  }

  void write() {
    for (Finding cause : cluster.causes()) {
      String standing = Wording.standing(cluster, cause);
      Optional<Incident> incident = report.incidentOf(cause);
      if (cause.waived() != null) {
        page.labelled(
            standing, ansi::faint, cause.message() + " (" + cause.rule() + "): " + cause.waived());
      } else if (incident.isPresent()) {
        page.labelled(
            standing,
            colour(ansi, standing),
            cause.message() + ": see " + Wording.name(report, incident.get()));
      } else {
        page.labelled(standing, colour(ansi, standing), cause.message());
        place(cause);
        cause.evidence().stream()
            .filter(evidence::add)
            .forEach(line -> page.continued(UnaryOperator.identity(), line));
        nodes(cause.nodes());
        symptoms(cluster.symptomsOf(cause));
        cluster.relatedTo(cause).stream()
            .limit(MAX_SYMPTOMS)
            .forEach(other -> page.labelled("related", ansi::faint, other.message()));
      }
      Wording.ownRemedy(report, cause).ifPresent(remedy -> remedy(remedy));
      page.gap();
    }
  }

  private void place(Finding finding) {
    page.continued(ansi::faint, finding.rule() + "   " + Wording.where(finding));
  }

  private void symptoms(List<Finding> symptoms) {
    int shown = inFull || symptoms.size() <= MAX_SYMPTOMS ? symptoms.size() : MAX_SYMPTOMS - 1;
    for (Finding symptom : symptoms.subList(0, shown)) {
      String state = Wording.standing(cluster, symptom);
      if (cluster.stateOf(symptom) == ClusterReport.State.OPEN) {
        page.labelled("causes", ansi::yellow, symptom.message());
      } else {
        page.labelled("caused", colour(ansi, state), symptom.message() + " (" + state + ")");
      }
      if (inFull || symptoms.size() <= DETAILED_SYMPTOMS) {
        place(symptom);
        symptom.evidence().stream()
            .filter(line -> inFull && evidence.add(line))
            .forEach(line -> page.continued(UnaryOperator.identity(), line));
        nodes(symptom.nodes());
      }
    }
    if (shown < symptoms.size()) {
      page.continued(
          ansi::faint, "and " + (symptoms.size() - shown) + " more symptoms in the report");
    }
  }

  /** Those that can take a replica come first, since they are the few. */
  private void nodes(List<NodeFit> nodes) {
    if (!tables.add(nodes)) {
      return;
    }
    List<NodeFit> shown =
        nodes.stream().sorted(Comparator.comparing(NodeFit::state)).limit(MAX_NODES).toList();
    int width = shown.stream().mapToInt(fit -> fit.node().length()).max().orElse(0);
    shown.forEach(
        fit ->
            page.item(
                "  " + fit.node() + " ".repeat(width - fit.node().length() + 3), fit.reason()));
    if (nodes.size() > shown.size()) {
      page.item("  ", "and " + (nodes.size() - shown.size()) + " more in the report");
    }
  }

  private void remedy(Remedy remedy) {
    page.labelled("fix", ansi::green, remedy.summary() + " (" + remedy.mode().kebab() + ")");
    instructions(remedy.instructions());
    for (Step step : remedy.steps()) {
      page.labelled(
          step.verb(),
          ansi::green,
          step.object().display() + (step.object().api() == Api.GUEST ? ", in the guest" : ""));
      step.asPatch().ifPresent(this::diff);
    }
    Map<String, String> earlier = Wording.notes(above);
    Wording.notes(remedy)
        .forEach(
            (label, note) ->
                page.labelled(
                    label.toLowerCase(Locale.ROOT).replace("-", ""),
                    label.equals("Risk") ? ansi::yellow : ansi::green,
                    !label.equals("Outcome") && note.equals(earlier.get(label))
                        ? "As above"
                        : note));
    Optional.ofNullable(remedy.command())
        .ifPresent(command -> page.verbatim("run", ansi::cyan, command));
    above = remedy;
  }

  /** A repeated step keeps its place, since their order matters. */
  private void instructions(List<String> lines) {
    if (!lines.isEmpty() && lines.equals(above.instructions())) {
      page.item("- ", "As above");
      return;
    }
    for (String line : lines) {
      int earlier = above.instructions().indexOf(line);
      page.item("- ", earlier < 0 ? line : "Step " + (earlier + 1) + " of the fix above");
    }
  }

  private void diff(Step.Patch patch) {
    for (String line : PatchDiff.lines(patch.patch())) {
      page.verbatim(
          "",
          line.startsWith("+") ? ansi::green : line.startsWith("-") ? ansi::red : ansi::faint,
          "  " + line);
    }
    if (!inFull) {
      page.verbatim("", ansi::faint, next.path(patch.file()));
    }
  }
}
