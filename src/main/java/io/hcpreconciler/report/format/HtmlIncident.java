package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.NodeFit;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** One cause on the HTML page, with its symptoms, its nodes and its remedy. */
final class HtmlIncident {
  /** With more nodes than this, those that are alike share a box. */
  private static final int BOXES = 12;

  private static final int NAMES = 3;

  private final Markup html;

  HtmlIncident(Markup html) {
    this.html = html;
  }

  void write(ClusterReport cluster, Finding cause) {
    Remedy remedy = cause.remedy();
    html.open(
        "article",
        "data-rule",
        cause.rule(),
        "data-mode",
        remedy == null ? "" : remedy.mode().kebab());
    html.open("div", "class", "diagnosis");
    finding(cluster, cause);
    for (Finding symptom : cluster.symptomsOf(cause)) {
      html.open("div", "class", "symptom");
      finding(cluster, symptom);
      html.close();
    }
    html.close();
    if (remedy != null) {
      remedy(remedy);
    }
    html.close();
  }

  private void finding(ClusterReport cluster, Finding finding) {
    String state = Wording.standing(cluster, finding);
    html.open("h4")
        .element(
            "span",
            finding.causedBy() == null ? state : "symptom",
            "class",
            "badge " + state,
            "title",
            state);
    html.text(" " + finding.message()).close();
    html.open("p", "class", "where muted").element("code", finding.rule());
    html.text(" · " + Wording.where(finding) + " · ")
        .element("code", finding.fingerprint())
        .close();
    if (finding.waived() != null) {
      html.element("p", "Waived: " + finding.waived());
    }
    if (!finding.nodes().isEmpty()) {
      nodes(finding.nodes());
    }
    list(
        "ul",
        finding.evidence().stream().filter(line -> !isPictured(line, finding.nodes())).toList());
  }

  private static boolean isPictured(String evidence, List<NodeFit> nodes) {
    return nodes.stream()
        .anyMatch(
            fit ->
                evidence.startsWith(fit.node())
                    && evidence
                        .substring(fit.node().length())
                        .matches(":?\\s+" + Pattern.quote(fit.reason())));
  }

  /** The nodes as boxes, zone by zone. */
  private void nodes(List<NodeFit> nodes) {
    html.open("figure", "class", "nodes", "aria-label", "Which nodes can take a replica");
    group(nodes, fit -> Objects.requireNonNullElse(fit.zone(), ""))
        .forEach(
            (zone, fits) -> {
              html.open("div", "class", zone.isEmpty() ? "zone" : "zone named");
              if (!zone.isEmpty()) {
                html.element("small", zone, "class", "muted");
              }
              group(fits, fit -> nodes.size() > BOXES ? fit.state() + fit.reason() : fit.node())
                  .values()
                  .forEach(this::box);
              html.close();
            });
    html.close();
  }

  private void box(List<NodeFit> alike) {
    NodeFit first = alike.get(0);
    String names = alike.stream().limit(NAMES).map(NodeFit::node).collect(Collectors.joining(", "));
    html.open("div", "class", "node " + first.state().kebab());
    html.element(
        "b", names + (alike.size() > NAMES ? " and " + (alike.size() - NAMES) + " more" : ""));
    html.element(
        "em",
        switch (first.state()) {
          case TAKEN -> "● takes a replica";
          case FREE -> "○ could take one";
          case REFUSED -> "✕ cannot take one";
        });
    html.element("span", first.reason()).close();
  }

  private void remedy(Remedy remedy) {
    html.open("div", "class", "remedy").open("h4");
    html.element(
        "span", remedy.mode().kebab(), "class", "badge info", "title", meaning(remedy.mode()));
    html.text(" " + remedy.summary()).close();
    list("ol", remedy.instructions());
    for (Step step : remedy.steps()) {
      step.asPatch()
          .ifPresentOrElse(
              this::diff, () -> html.element("p", Wording.step(step), "class", "step"));
    }
    html.open("dl");
    Wording.notes(remedy).forEach((label, note) -> html.element("dt", label).element("dd", note));
    html.close().close();
  }

  private void diff(Step.Patch patch) {
    html.element("p", "Patch " + patch.object().display(), "class", "step", "title", patch.file())
        .open("pre");
    for (String line : PatchDiff.lines(patch.patch())) {
      String tag =
          switch (line.charAt(0)) {
            case '+' -> "ins";
            case '-' -> "del";
            case '@' -> "i";
            default -> "span";
          };
      html.element(tag, line + "\n");
    }
    html.close();
  }

  private static String meaning(Remedy.Mode mode) {
    return switch (mode) {
      case AUTO -> "apply carries it out";
      case REVIEW -> "apply carries it out when --allow names it";
      case MANIFEST -> "fix makes this change in the source manifest";
      case MANUAL -> "there is no safe patch";
    };
  }

  private void list(String tag, List<String> items) {
    if (!items.isEmpty()) {
      html.open(tag);
      items.forEach(item -> html.element("li", item));
      html.close();
    }
  }

  private static Map<String, List<NodeFit>> group(
      List<NodeFit> fits, Function<NodeFit, String> key) {
    return fits.stream()
        .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
  }
}
