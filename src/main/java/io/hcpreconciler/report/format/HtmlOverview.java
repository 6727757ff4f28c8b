package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.support.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The top of the HTML page: the fleet's health, and the causes behind it. */
final class HtmlOverview {
  private final Markup html;
  private final Report report;
  private final List<ClusterReport> clusters;

  /** {@code clusters} are in the page's order, which their anchors follow. */
  HtmlOverview(Markup html, Report report, List<ClusterReport> clusters) {
    this.html = html;
    this.report = report;
    this.clusters = clusters;
  }

  void write() {
    html.open("div", "class", "glance");
    fleet();
    causes();
    html.close();
  }

  private void fleet() {
    html.open("section", "class", "card").element("h2", "Fleet").open("div", "class", "tiles");
    for (ClusterColour health : ClusterColour.values()) {
      long count = clusters.stream().filter(c -> ClusterColour.of(c).contains(health)).count();
      if (count > 0 || health != ClusterColour.SKIPPED) {
        html.open(
            "button",
            "class",
            "tile " + (count == 0 ? "none" : health.kebab()),
            "data-health",
            health.kebab(),
            "aria-pressed",
            "false");
        html.element("b", String.valueOf(count)).text(health.label()).close();
      }
    }
    html.close()
        .open("nav", "class", clusters.size() > 24 ? "map dense" : "map", "aria-label", "Clusters");
    for (int i = 0; i < clusters.size(); i++) {
      ClusterColour health = ClusterColour.of(clusters.get(i)).get(0);
      String title = Wording.title(report, clusters.get(i));
      html.element(
          "a",
          title,
          "href",
          "#c" + i,
          "class",
          health.kebab(),
          "title",
          title + ": " + health.label());
    }
    html.close().close().newline();
  }

  /** Which causes are behind the fleet's trouble, the most widespread first. */
  private void causes() {
    Map<String, Integer> affected = new TreeMap<>();
    Map<String, Severity> worst = new HashMap<>();
    for (ClusterReport cluster : clusters) {
      List<Finding> causes = cluster.open().stream().filter(f -> f.causedBy() == null).toList();
      causes.stream()
          .map(Finding::rule)
          .distinct()
          .forEach(rule -> affected.merge(rule, 1, Integer::sum));
      causes.forEach(
          f -> worst.merge(f.rule(), f.severity(), (a, b) -> a.compareTo(b) < 0 ? a : b));
    }
    html.open("section", "class", "card").element("h2", "Causes").open("div", "class", "causes");
    affected.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .forEach(
            cause -> {
              String severity = worst.getOrDefault(cause.getKey(), Severity.INFO).kebab();
              html.open(
                  "button",
                  "class",
                  severity,
                  "data-rule",
                  cause.getKey(),
                  "aria-pressed",
                  "false");
              html.element("code", cause.getKey());
              html.element("span", Words.count(cause.getValue(), "cluster"), "class", "muted")
                  .close();
            });
    if (affected.isEmpty()) {
      html.element("p", "None found.", "class", "muted");
    }
    html.close().close().newline();
  }
}
