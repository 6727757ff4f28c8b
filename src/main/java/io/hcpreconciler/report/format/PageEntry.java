package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Happening;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing on the page that opens to show its causes and what to do. */
sealed interface PageEntry {
  Urgency urgency();

  /** Whether it has a finding that the run before did not. */
  boolean isNew();

  /** The same in every run, so that a link outlives the page. */
  String anchor();

  String name();

  /** Null if it has no name, or if {@link #name} says it. */
  @Nullable String hubBesideName();

  record OfCluster(
      ClusterReport report, String name, ClusterColour colour, Urgency urgency, boolean isNew)
      implements PageEntry {
    private static final int HEADLINES = 3;

    @Override
    public String anchor() {
      return "c" + Digest.of(report.clusterId().key()).substring(0, 12);
    }

    /** Otherwise its row in the table says all that there is. */
    boolean hasDetails() {
      return urgency != Urgency.INFO || !report.findings().isEmpty();
    }

    /** For the table, which has a column for the hub. */
    String shortName() {
      return report.folder() == null ? report.id() : report.id() + " (" + report.folder() + ")";
    }

    @Override
    public @Nullable String hubBesideName() {
      return name.contains("@" + report.hub()) ? null : report.hub();
    }

    String hub() {
      return Objects.requireNonNullElse(
          report.hub(), report.clusterId().isLive() ? "unnamed" : "files");
    }

    boolean isIncomplete() {
      return report.status() == ClusterReport.Status.INCOMPLETE;
    }

    List<Finding> causes() {
      return outagesFirst(report.causes());
    }

    List<Finding> symptomsOf(Finding cause) {
      return outagesFirst(report.symptomsOf(cause));
    }

    private List<Finding> outagesFirst(List<Finding> findings) {
      return findings.stream().sorted(Comparator.comparing(f -> !isOutage(f))).toList();
    }

    /** The symptom that says what is down, where a cause does not say so itself. */
    Optional<Finding> outageOf(Finding cause) {
      return report.symptomsOf(cause).stream().filter(this::isOutage).findFirst();
    }

    List<Finding> openCauses() {
      return causes().stream().filter(this::isOpen).toList();
    }

    /** The open causes that give it its state: those of its outage, or else the most severe. */
    List<Finding> worstCauses() {
      List<Finding> open = openCauses();
      return open.stream()
          .filter(each -> each.severity() == open.get(0).severity())
          .filter(each -> each.outage() == open.get(0).outage())
          .toList();
    }

    /** The few causes that show before it is opened. */
    List<Finding> headlines() {
      List<Finding> worst = worstCauses();
      return (worst.isEmpty() ? causes() : worst).stream().limit(HEADLINES).toList();
    }

    boolean isOpen(Finding finding) {
      return report.stateOf(finding) == ClusterReport.State.OPEN;
    }

    boolean isOutage(Finding finding) {
      return finding.outage() && isOpen(finding);
    }

    boolean isOnset(Happening line) {
      return line.what().startsWith(Happening.ONSET);
    }

    /** For its row in the table. */
    String gist() {
      List<Finding> open = openCauses();
      if (isIncomplete() && (open.isEmpty() || colour == ClusterColour.INCOMPLETE)) {
        return Words.capital(Wording.mainReason(report));
      } else if (!open.isEmpty()) {
        return open.get(0).message();
      } else if (report.status() == ClusterReport.Status.SKIPPED) {
        return "Being deleted";
      }
      return report.unchecked().isEmpty() ? "" : "Not checked: " + Wording.mainReason(report);
    }

    String tally() {
      List<String> parts = new ArrayList<>();
      for (Severity severity : Severity.values()) {
        int count = report.count(severity);
        if (count > 0) {
          parts.add(Words.count(count, severity == Severity.INFO ? "note" : severity.kebab()));
        }
      }
      for (ClusterReport.State state :
          List.of(ClusterReport.State.CURED, ClusterReport.State.WAIVED)) {
        long count = report.findings().stream().filter(f -> report.stateOf(f) == state).count();
        if (count > 0) {
          parts.add(count + " " + state.kebab());
        }
      }
      return String.join(", ", parts);
    }
  }

  /**
   * An incident, which is as urgent as the worst cluster whose state it accounts for.
   *
   * @param inside the members that have no entry but within this one
   * @param elsewhere the members that have a trouble of their own too, or another incident
   */
  record OfIncident(
      Incident incident,
      Urgency urgency,
      boolean isNew,
      List<OfCluster> inside,
      List<OfCluster> elsewhere)
      implements PageEntry {
    @Override
    public String anchor() {
      return "i" + incident.id();
    }

    /** Without the clusters that it hits, which the entry counts and lists. */
    String cause() {
      return Wording.headline(incident).replaceFirst(", which hits \\d+ clusters$", "");
    }

    long count(ClusterColour colour) {
      return Stream.concat(inside.stream(), elsewhere.stream())
          .filter(each -> each.colour == colour)
          .count();
    }

    @Override
    public String name() {
      return "Incident in " + Words.count(incident.clusters().size(), "cluster");
    }

    @Override
    public @Nullable String hubBesideName() {
      return incident.hub();
    }
  }
}
