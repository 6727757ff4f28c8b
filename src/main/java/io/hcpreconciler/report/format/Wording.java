package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.support.Location;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Wording that the formats share. */
public final class Wording {
  private Wording() {}

  /** "2 errors and 1 warning in 5 clusters". */
  static String headline(Report report) {
    Report.Summary summary = report.summary();
    String found =
        summary.errors() + summary.warnings() == 0
            ? "No errors or warnings"
            : Words.count(summary.errors(), "error")
                + " and "
                + Words.count(summary.warnings(), "warning");
    return found
        + " in "
        + Words.count(summary.clusters(), "cluster")
        + (summary.incomplete() == 0 ? "" : "; " + summary.incomplete() + " could not be read");
  }

  /** The cluster's name, and where it is from if the report has namesakes of it. */
  static String title(Report report, ClusterReport cluster) {
    boolean ambiguous =
        report.clusters().stream().filter(c -> c.id().equals(cluster.id())).count() > 1;
    String origin = cluster.folder() != null ? cluster.folder() : cluster.management();
    return ambiguous && origin != null ? cluster.id() + " (" + origin + ")" : cluster.id();
  }

  /** Its severity while it is open, and otherwise "cured" or "waived". */
  static String standing(ClusterReport cluster, Finding finding) {
    ClusterReport.State state = cluster.stateOf(finding);
    return state == ClusterReport.State.OPEN ? finding.severity().kebab() : state.kebab();
  }

  /** Such as "Evict Pod clusters-a/router-1". */
  static String step(Step step) {
    String described = step.describe();
    return Words.capital(described);
  }

  /** The object, and its place in a file if it has one. */
  static String where(Finding finding) {
    Location source = finding.source();
    return finding.object().display()
        + (source == null ? "" : " at " + source.file() + ":" + source.line());
  }

  /** What is said about a remedy besides its summary and steps, by label. */
  static Map<String, String> notes(Remedy remedy) {
    Map<String, String> notes = new LinkedHashMap<>();
    if (remedy.proof() != null) {
      notes.put("Proof", remedy.proof());
    }
    if (!remedy.preconditions().isEmpty()) {
      notes.put("Checked", String.join("; ", remedy.preconditions()));
    }
    if (remedy.risk() != null) {
      notes.put("Risk", remedy.risk());
    }
    if (remedy.recreate() != null) {
      notes.put("Re-create", remedy.recreate().cost() + " Manifest: " + remedy.recreate().file());
    }
    if (remedy.outcome() != null) {
      notes.put(
          "Outcome",
          remedy.outcome().kebab() + (remedy.reason() == null ? "" : ": " + remedy.reason()));
    }
    return notes;
  }

  /** A finding in full, after a label, for formats that have only plain text. */
  static String describe(String label, ClusterReport cluster, Finding finding) {
    List<String> lines = new ArrayList<>();
    lines.add(label + ": " + finding.message());
    lines.add(where(finding));
    finding.evidence().forEach(line -> lines.add("  " + line));
    if (finding.waived() != null) {
      lines.add("Waived: " + finding.waived());
    }
    cluster.findings().stream()
        .filter(cause -> cause.fingerprint().equals(finding.causedBy()))
        .forEach(cause -> lines.add("Caused by: " + cause.message() + " (" + cause.rule() + ")"));
    Remedy remedy = finding.remedy();
    if (remedy != null) {
      lines.add("Fix (" + remedy.mode().kebab() + "): " + remedy.summary());
      remedy.instructions().forEach(line -> lines.add("  " + line));
      remedy.steps().forEach(step -> lines.add("  " + step(step)));
      notes(remedy).forEach((name, note) -> lines.add(name + ": " + note));
    }
    return lines.stream().map(SafeText::oneLine).collect(Collectors.joining("\n"));
  }

  /** The unchecked rules by reason: one unreachable guest is the reason for many. */
  static Map<String, List<String>> uncheckedByReason(ClusterReport cluster) {
    return cluster.unchecked().stream()
        .collect(
            Collectors.groupingBy(
                Unchecked::reason,
                LinkedHashMap::new,
                Collectors.mapping(Unchecked::rule, Collectors.toList())));
  }
}
