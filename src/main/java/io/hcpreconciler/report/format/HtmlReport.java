package io.hcpreconciler.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.WriterOutput;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page that needs no network, and that can be read in full without its script. Its templates
 * are in {@code src/main/jte}.
 *
 * @param clusters in the page's order, which their anchors follow
 */
record HtmlReport(Report report, List<ClusterReport> clusters, String style, String script) {
  /** A rule that is the cause of open findings, and in how many clusters. */
  record FleetCause(String rule, Severity worst, int clusters) {
    FleetCause plus(FleetCause other) {
      return new FleetCause(
          rule, Collections.min(List.of(worst, other.worst)), clusters + other.clusters);
    }
  }

  /** Escaping leaves control characters in, and the marks that reorder text. */
  private static final class PrintableOutput extends OwaspHtmlTemplateOutput {
    private boolean inAttribute;

    PrintableOutput(Writer page) {
      super(new WriterOutput(page));
    }

    @Override
    public void setContext(String tag, @Nullable String attribute) {
      inAttribute = attribute != null;
      super.setContext(tag, attribute);
    }

    @Override
    public void writeUserContent(@Nullable String text) {
      if (text != null) {
        super.writeUserContent(inAttribute ? SafeText.oneLine(text) : SafeText.printable(text));
      }
    }
  }

  static void write(Report report, Writer html) {
    HtmlReport page =
        new HtmlReport(report, report.worstFirst(), resource("report.css"), resource("report.js"));
    TemplateEngine.createPrecompiled(
            null, ContentType.Html, null, HtmlReport.class.getPackageName())
        .render("page.jte", page, new PrintableOutput(html));
  }

  String runFacts() {
    Report.Run run = report.run();
    int changes = report.summary().changes();
    return joined(
        "hcp-reconciler " + run.version(),
        run.command() + ", run " + run.id(),
        run.finishedAt().truncatedTo(ChronoUnit.SECONDS).toString(),
        run.shard() == null ? null : "shard " + run.shard(),
        changes == 0 ? null : Words.count(changes, "change") + " made");
  }

  /** The most widespread first. */
  List<FleetCause> causes() {
    Map<String, FleetCause> byRule = new TreeMap<>();
    for (ClusterReport cluster : clusters) {
      Set<String> counted = new HashSet<>();
      for (Finding finding : cluster.open()) {
        if (finding.causedBy() == null) {
          int first = counted.add(finding.rule()) ? 1 : 0;
          byRule.merge(
              finding.rule(),
              new FleetCause(finding.rule(), finding.severity(), first),
              FleetCause::plus);
        }
      }
    }
    return byRule.values().stream()
        .sorted(Comparator.comparingInt(cause -> -cause.clusters))
        .toList();
  }

  /** A symptom's, without what its cause has said. */
  static List<String> evidence(ClusterReport cluster, Finding finding) {
    List<String> said = finding.causedBy() == null ? List.of() : cluster.rootOf(finding).evidence();
    return NodeBox.otherEvidence(finding).stream().filter(line -> !said.contains(line)).toList();
  }

  static String meaning(Remedy.Mode mode) {
    return switch (mode) {
      case AUTO -> "apply carries it out";
      case REVIEW -> "apply carries it out when it is allowed, or the report is reviewed";
      case MANIFEST -> "fix makes this change in the source manifest";
      case MANUAL -> "there is no safe patch";
    };
  }

  static String tally(ClusterReport cluster) {
    List<String> parts = new ArrayList<>();
    for (Severity severity : Severity.values()) {
      if (cluster.count(severity) > 0) {
        parts.add(
            Words.count(
                cluster.count(severity), severity == Severity.INFO ? "note" : severity.kebab()));
      }
    }
    switch (cluster.status()) {
      case CLEAN -> parts.add("no findings");
      case INCOMPLETE -> parts.add("incomplete");
      case SKIPPED -> parts.add("being deleted");
      case FINDINGS -> {}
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

  static String joined(@Nullable String... facts) {
    return Stream.of(facts).filter(Objects::nonNull).collect(Collectors.joining(" · "));
  }

  static String hash(String source) {
    return "sha256-"
        + Base64.getEncoder().encodeToString(Digest.sha256().digest(source.getBytes(UTF_8)));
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
