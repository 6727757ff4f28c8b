package io.hcpreconciler.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.WriterOutput;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page that needs no network, and that can be read in full without its script. Its templates
 * are in {@code src/main/jte}.
 */
record HtmlReport(Report report, Triage triage, String style, String script) {
  /** How many lines of a list show before the rest is asked for. Nothing that is down is hidden. */
  static final int FIRST_LINES = 6;

  /** A first section with no more entries than this shows them open. */
  private static final int OPEN_ENTRIES = 3;

  private static final DateTimeFormatter MINUTE =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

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

  static void write(Report report, Writer out) {
    HtmlReport page =
        new HtmlReport(report, new Triage(report), resource("report.css"), resource("report.js"));
    TemplateEngine.createPrecompiled(
            null, ContentType.Html, null, HtmlReport.class.getPackageName())
        .render("page.jte", page, new PrintableOutput(out));
  }

  String headline() {
    Simulation simulation = report.simulation();
    return simulation == null ? triage.headline() : new SimulationAnswer(simulation).verdict();
  }

  String runFacts() {
    Report.Run run = report.run();
    int changes = report.summary().changes();
    return joined(
        report.simulation() == null ? run.command() + ", run " + run.id() : run.command(),
        run.shard() == null ? null : "shard " + run.shard(),
        changes == 0 ? null : Words.count(changes, "change") + " made",
        "hcp-reconciler " + run.version());
  }

  Optional<String> earlyReads() {
    List<String> hubs =
        triage.earlyReads().entrySet().stream()
            .map(each -> each.getKey() + " at " + time(each.getValue()))
            .toList();
    return hubs.isEmpty()
        ? Optional.empty()
        : Optional.of("Some clusters were read much earlier: " + String.join(", ", hubs));
  }

  boolean hasSection(Urgency urgency) {
    return triage.count(urgency) > 0
        || !triage.entries(urgency).isEmpty()
        || (urgency == Urgency.INCOMPLETE && !report.unread().isEmpty());
  }

  boolean showsOpen(Urgency urgency) {
    return Stream.of(Urgency.values())
            .takeWhile(each -> each != urgency)
            .noneMatch(this::hasSection)
        && triage.entries(urgency).size() <= OPEN_ENTRIES;
  }

  /** What to do about a cause, in a few words. */
  Optional<String> fix(Finding cause) {
    return Wording.ownRemedy(report, cause)
        .or(() -> report.incidentOf(cause).map(Incident::remedy))
        .map(remedy -> Advice.of(remedy.summary()).brief());
  }

  /** Without what its cause, or its incident, has said. */
  List<String> evidence(ClusterReport cluster, Finding finding) {
    List<String> said =
        finding.causedBy() == null
            ? report.incidentOf(finding).map(Incident::evidence).orElse(List.of())
            : cluster.rootOf(finding).evidence();
    return NodeBox.otherEvidence(finding).stream().filter(line -> !said.contains(line)).toList();
  }

  static String minute(Instant time) {
    return MINUTE.format(time);
  }

  /** Without its date where that is the run's. */
  String time(Instant time) {
    String today = minute(report.run().finishedAt()).split(" ", 2)[0];
    return minute(time).replace(today + " ", "");
  }

  static String meaning(Remedy.Mode mode) {
    return switch (mode) {
      case AUTO -> "apply carries it out";
      case REVIEW -> "apply carries it out when it is allowed, or the report is reviewed";
      case MANIFEST -> "fix makes this change in the source manifest";
      case MANUAL -> "there is no safe patch";
    };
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
