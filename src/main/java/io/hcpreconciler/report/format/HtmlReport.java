package io.hcpreconciler.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One page that needs no network, and that can be read in full without its script. */
final class HtmlReport {
  private final Markup html = new Markup();
  private final Report report;
  private final List<ClusterReport> clusters;

  private HtmlReport(Report report) {
    this.report = report;
    this.clusters = report.worstFirst();
  }

  static String render(Report report) {
    return new HtmlReport(report).page();
  }

  private String page() {
    String style = resource("report.css");
    String script = resource("report.js");
    html.raw("<!doctype html>\n")
        .open("html", "lang", "en")
        .open("head")
        .lone("meta", "charset", "utf-8");
    html.lone(
        "meta",
        "http-equiv",
        "Content-Security-Policy",
        "content",
        "default-src 'none'; style-src %s; script-src %s; base-uri 'none'; form-action 'none'"
            .formatted(hash(style), hash(script)));
    html.lone("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
    html.element("title", "hcp-reconciler: " + Wording.headline(report));
    html.open("style").raw(style).close().close().newline().open("body");
    header();
    html.open("main");
    new HtmlOverview(html, report, clusters).write();
    unread();
    filters();
    for (int i = 0; i < clusters.size(); i++) {
      cluster(clusters.get(i), "c" + i);
    }
    html.close().open("script").raw(script).close();
    return html.close().close().newline().toString();
  }

  private void header() {
    Report.Run run = report.run();
    List<String> facts =
        new ArrayList<>(
            List.of("hcp-reconciler " + run.version(), run.command() + ", run " + run.id()));
    facts.add(run.finishedAt().truncatedTo(ChronoUnit.SECONDS).toString());
    if (run.shard() != null) {
      facts.add("shard " + run.shard());
    }
    if (report.summary().changes() > 0) {
      facts.add(Words.count(report.summary().changes(), "change") + " made");
    }
    html.open("header").element("p", String.join(" · ", facts), "class", "muted");
    html.element("h1", Wording.headline(report)).close().newline();
  }

  private void unread() {
    if (!report.unread().isEmpty()) {
      html.open("section", "class", "card incomplete")
          .element("h2", "Files that could not be read")
          .open("ul");
      report.unread().forEach(file -> html.element("li", file.display()));
      html.close().close().newline();
    }
  }

  private void filters() {
    html.open("div", "id", "filters", "hidden", "");
    html.lone(
        "input",
        "type",
        "search",
        "id",
        "text",
        "aria-label",
        "Search",
        "placeholder",
        "Search clusters, rules, nodes, messages");
    html.open("select", "id", "mode", "aria-label", "Remedy")
        .element("option", "Any remedy", "value", "");
    for (Remedy.Mode mode : Remedy.Mode.values()) {
      html.element("option", mode.kebab());
    }
    html.close().element("button", "Clear", "id", "clear");
    html.element("output", "", "id", "shown", "class", "muted").close().newline();
  }

  private void cluster(ClusterReport cluster, String anchor) {
    List<ClusterColour> health = ClusterColour.of(cluster);
    List<String> attributes =
        new ArrayList<>(List.of("id", anchor, "class", "cluster " + health.get(0).kebab()));
    attributes.addAll(
        List.of(
            "data-health",
            health.stream().map(ClusterColour::kebab).collect(Collectors.joining(" "))));
    if (health.get(0).compareTo(ClusterColour.CLEAN) < 0) {
      attributes.addAll(List.of("open", ""));
    }
    html.open("details", attributes.toArray(String[]::new)).open("summary");
    html.element("h3", Wording.title(report, cluster));
    html.element(
        "span",
        joined(Stream.of(cluster.type().kebab(), cluster.version(), cluster.platform())),
        "class",
        "muted");
    html.element("span", tally(cluster), "class", "tally").close();
    cluster.causes().forEach(cause -> new HtmlIncident(html).write(cluster, cause));
    html.open("footer", "class", "muted");
    Wording.uncheckedByReason(cluster)
        .forEach(
            (reason, rules) -> {
              html.open("details")
                  .element(
                      "summary", Words.count(rules.size(), "rule") + " not checked: " + reason);
              html.element("code", String.join(", ", rules)).close();
            });
    html.element(
        "p",
        joined(Stream.of("Read at " + cluster.readAt(), cluster.management(), cluster.folder())));
    html.close().close().newline();
  }

  private static String tally(ClusterReport cluster) {
    List<String> parts = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      if (cluster.count(severity) > 0) {
        parts.add(
            Words.count(
                cluster.count(severity), severity == Severity.INFO ? "note" : severity.kebab()));
      }
    }
    if (cluster.status() != ClusterReport.Status.FINDINGS) {
      parts.add(cluster.status().kebab());
    }
    long waived = cluster.findings().stream().filter(f -> f.waived() != null).count();
    if (waived > 0) {
      parts.add(waived + " waived");
    }
    long unchecked = cluster.unchecked().stream().map(Unchecked::rule).distinct().count();
    if (unchecked > 0) {
      parts.add(unchecked + " unchecked");
    }
    return String.join(" · ", parts);
  }

  private static String joined(Stream<@Nullable String> facts) {
    return facts.filter(Objects::nonNull).collect(Collectors.joining(" · "));
  }

  private static String hash(String source) {
    return "'sha256-"
        + Base64.getEncoder().encodeToString(Digest.sha256().digest(source.getBytes(UTF_8)))
        + "'";
  }

  /** A browser hashes the text with its line endings made LF, whatever a checkout did to them. */
  private static String resource(String name) {
    try (InputStream in = HtmlReport.class.getResourceAsStream(name)) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8).replace("\r", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
