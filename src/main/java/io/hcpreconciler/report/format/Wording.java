package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.support.Location;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Wording that the formats share. */
public final class Wording {
  /** How many of an incident's clusters get a line, where lines are dear. */
  static final int MAX_MEMBERS = 20;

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

  /** "Health: 1 down, 4 healthy; 1 incident". */
  static String health(Report report) {
    int incidents = report.incidents().size();
    return "Health: "
        + (report.clusters().isEmpty() ? "unknown" : tally(report.clusters()))
        + (incidents == 0 ? "" : "; " + Words.count(incidents, "incident"));
  }

  static String health(ClusterReport cluster) {
    return cluster.health() == Health.UNKNOWN ? "health unknown" : cluster.health().kebab();
  }

  private static String tally(List<ClusterReport> clusters) {
    return clusters.stream()
        .collect(Collectors.groupingBy(ClusterReport::health, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(each -> each.getValue() + " " + each.getKey().kebab())
        .collect(Collectors.joining(", "));
  }

  /** "incident 1", by its place in the report. */
  static String name(Report report, Incident incident) {
    return "incident " + (report.incidents().indexOf(incident) + 1);
  }

  /** Its message without the clusters' names, for a format that lists them. */
  static String headline(Incident incident) {
    return incident.message().replace(": " + Words.list(incident.clusters()), "");
  }

  static String where(Incident incident) {
    return incident.object().display()
        + Optional.ofNullable(incident.hub())
            .or(() -> Optional.ofNullable(incident.management()))
            .map(hub -> " on " + hub)
            .orElse("");
  }

  /** What the incident does to one of its clusters. */
  static String part(Incident incident, ClusterReport member) {
    List<Finding> causes = member.findings().stream().filter(incident::includes).toList();
    int more =
        causes.size()
            - 1
            + causes.stream().mapToInt(cause -> member.symptomsOf(cause).size()).sum();
    return causes.get(0).message() + (more == 0 ? "" : " (+" + Words.count(more, "finding") + ")");
  }

  static Optional<String> moreMembers(List<ClusterReport> members) {
    return members.size() <= MAX_MEMBERS
        ? Optional.empty()
        : Optional.of(
            "and "
                + (members.size() - MAX_MEMBERS)
                + " more in the report: "
                + tally(members.subList(MAX_MEMBERS, members.size())));
  }

  /** The failed reads of the members that have no section of their own to show them. */
  static Optional<String> unreadMembers(Report report, List<ClusterReport> members) {
    List<ClusterReport> unread =
        members.stream()
            .filter(
                each ->
                    each.status() == ClusterReport.Status.INCOMPLETE
                        && hasOnlyIncidents(report, each))
            .toList();
    return unread.stream()
        .findFirst()
        .map(
            first ->
                "%d of these could not be read in full. %s: %s"
                    .formatted(unread.size(), title(report, first), mainReason(first)));
  }

  /** Whether the incidents say all that there is to say of a cluster's findings. */
  static boolean hasOnlyIncidents(Report report, ClusterReport cluster) {
    return !cluster.findings().isEmpty()
        && cluster.causes().stream()
            .allMatch(cause -> report.incidentOf(cause).isPresent() && cause.steps().isEmpty());
  }

  /** An incident's remedy stands for those of its findings, but for one that has steps. */
  static Optional<Remedy> ownRemedy(Report report, Finding finding) {
    return Optional.ofNullable(finding.remedy())
        .filter(remedy -> !remedy.steps().isEmpty() || report.incidentOf(finding).isEmpty());
  }

  /** An incident in full, for formats that have only plain text. */
  static String describe(Report report, Incident incident) {
    List<String> lines = new ArrayList<>(List.of(headline(incident), where(incident)));
    incident.evidence().forEach(line -> lines.add("  " + line));
    lines.add("Fix: " + incident.remedy().summary());
    incident.remedy().instructions().forEach(line -> lines.add("  " + line));
    report
        .membersOf(incident)
        .forEach(
            member ->
                lines.add(
                    title(report, member)
                        + " ("
                        + health(member)
                        + "): "
                        + part(incident, member)));
    return lines.stream().map(SafeText::oneLine).collect(Collectors.joining("\n"));
  }

  /** The reason that leaves the most rules unchecked. */
  static String mainReason(ClusterReport cluster) {
    return uncheckedByReason(cluster).entrySet().stream()
        .max(Comparator.comparingInt(each -> each.getValue().size()))
        .map(Map.Entry::getKey)
        .orElse("");
  }

  /**
   * The cluster's name: with its hub among several, and with its origin where that is not enough.
   */
  static String title(Report report, ClusterReport cluster) {
    List<ClusterReport> namesakes = report.namesakesOf(cluster);
    long here =
        namesakes.stream().filter(each -> Objects.equals(each.hub(), cluster.hub())).count();
    String name =
        report.run().hubs().size() > 1 || here < namesakes.size()
            ? cluster.ref().display()
            : cluster.id();
    String origin = cluster.folder() != null ? cluster.folder() : cluster.management();
    return here > 1 && origin != null ? name + " (" + origin + ")" : name;
  }

  /** "Hub: east" for one, or a line for each with the health of its clusters. */
  static List<String> hubs(Report report) {
    List<String> names = report.hubNames();
    if (names.size() == 1) {
      return List.of("Hub: " + names.get(0));
    }
    return names.stream().map(name -> "Hub " + name + ": " + ofHub(report, name)).toList();
  }

  private static String ofHub(Report report, String name) {
    List<ClusterReport> its =
        report.clusters().stream().filter(each -> name.equals(each.hub())).toList();
    boolean isUnread = report.unread().stream().anyMatch(each -> name.equals(each.hub()));
    if (its.isEmpty()) {
      return isUnread ? "not read" : "no clusters";
    }
    return (report.simulation() == null ? tally(its) : Words.count(its.size(), "cluster"))
        + (isUnread ? "; not read in full" : "");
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
    String owners =
        remedy.patches().stream()
            .flatMap(
                step -> Stream.ofNullable(step.owner()).map(owner -> owner.owns(step.object())))
            .distinct()
            .collect(Collectors.joining("; "));
    if (!owners.isEmpty()) {
      notes.put("Owner", owners);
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
      if (remedy.command() != null) {
        lines.add("Run: " + remedy.command());
      }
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
