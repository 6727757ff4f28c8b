package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.SinceLastRun;
import io.hcpreconciler.report.format.PageEntry.OfCluster;
import io.hcpreconciler.report.format.PageEntry.OfIncident;
import io.hcpreconciler.support.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report in the order of urgency. Each cluster has one entry at most, and so has an incident. */
final class Triage {
  /** Something that is open now and was not in the run before. */
  record Arrival(PageEntry entry, Severity severity, String message) {}

  private record Place(String cluster, @Nullable String management) {}

  private static final Duration RECENT = Duration.ofMinutes(15);

  private final Report report;
  private final Set<String> found;
  private final Map<Place, String> names = new HashMap<>();
  private final List<OfCluster> clusters;
  private final List<OfIncident> incidents;
  private final Set<OfCluster> inIncidents = Collections.newSetFromMap(new IdentityHashMap<>());

  Triage(Report report) {
    this.report = report;
    SinceLastRun news = report.sinceLastRun();
    found = news == null ? Set.of() : Set.copyOf(news.found());
    clusters =
        report.clusters().stream()
            .map(this::entry)
            .sorted(
                Comparator.comparing(OfCluster::urgency)
                    .thenComparing(each -> !each.isNew())
                    .thenComparing(OfCluster::colour))
            .toList();
    Map<String, List<OfCluster>> members = new HashMap<>();
    for (OfCluster cluster : clusters) {
      names.put(new Place(cluster.report().id(), cluster.report().management()), cluster.name());
      cluster.openCauses().stream()
          .flatMap(cause -> report.incidentOf(cause).stream())
          .map(Incident::id)
          .distinct()
          .forEach(id -> members.computeIfAbsent(id, any -> new ArrayList<>()).add(cluster));
    }
    List<OfIncident> entries = new ArrayList<>();
    for (Incident incident : report.incidents()) {
      OfIncident entry = entry(incident, members.getOrDefault(incident.id(), List.of()));
      inIncidents.addAll(entry.inside());
      entries.add(entry);
    }
    incidents = entries;
  }

  /** Every cluster, the most urgent first. */
  List<OfCluster> clusters() {
    return clusters;
  }

  /** Incidents first, then the clusters with something new. */
  List<PageEntry> entries(Urgency urgency) {
    return Stream.<PageEntry>concat(
            incidents.stream(),
            clusters.stream().filter(each -> each.hasDetails() && !inIncidents.contains(each)))
        .filter(each -> each.urgency() == urgency)
        .toList();
  }

  long count(Urgency urgency) {
    return clusters.stream().filter(each -> each.urgency() == urgency && each.hasDetails()).count();
  }

  long count(ClusterColour colour) {
    return clusters.stream().filter(each -> each.colour() == colour).count();
  }

  /** How many clusters of this urgency stand within an incident of a greater one. */
  long countAbove(Urgency urgency) {
    return incidents.stream()
        .filter(each -> each.urgency() != urgency)
        .flatMap(each -> each.inside().stream())
        .filter(each -> each.urgency() == urgency)
        .count();
  }

  /** As the cluster's entry names it, if the report has the cluster. */
  String nameOf(SinceLastRun.Cured cured) {
    return names.getOrDefault(new Place(cured.cluster(), cured.management()), cured.cluster());
  }

  boolean isNew(Finding finding) {
    return found.contains(finding.fingerprint());
  }

  /** A new incident is one arrival, and so is a new cause with its symptoms. */
  List<Arrival> arrivals() {
    List<Arrival> all = new ArrayList<>();
    for (OfIncident each : incidents) {
      if (each.isNew()) {
        all.add(new Arrival(each, each.incident().severity(), each.cause()));
      }
    }
    for (OfCluster cluster : clusters) {
      for (Finding finding : cluster.report().open()) {
        if (isNew(finding)
            && report.incidentOf(finding).isEmpty()
            && (finding.causedBy() == null || !found.contains(finding.causedBy()))) {
          all.add(new Arrival(cluster, finding.severity(), finding.message()));
        }
      }
    }
    all.sort(Comparator.comparing(each -> each.entry.urgency()));
    return all;
  }

  /** What is down comes first. It calls clusters healthy only if nothing is left in doubt. */
  String headline() {
    List<String> parts = new ArrayList<>();
    for (ClusterColour colour :
        List.of(ClusterColour.DOWN, ClusterColour.DEGRADED, ClusterColour.INCOMPLETE)) {
      add(parts, count(colour), colour.word());
    }
    add(parts, report.awaitedInVain().size(), "not back");
    if (parts.isEmpty()) {
      add(parts, count(Urgency.ERROR), "with errors");
      add(parts, count(ClusterColour.UNKNOWN), "of unknown health");
    }
    unread().forEach((kind, count) -> parts.add(Words.count(count, kind) + " not read"));
    if (parts.isEmpty()) {
      add(parts, count(ClusterColour.HEALTHY), "healthy");
      add(parts, count(ClusterColour.PROGRESSING), "progressing");
    }
    return parts.isEmpty() ? "No cluster was checked" : String.join(", ", parts);
  }

  /** How many of each kind could not be read: "hub", or "source" for a file or a shard. */
  Map<String, Integer> unread() {
    return report.unread().stream()
        .collect(
            Collectors.groupingBy(
                each -> each.hub() == null ? "source" : "hub",
                TreeMap::new,
                Collectors.mapping(
                    each -> Objects.requireNonNullElse(each.hub(), each.file()),
                    Collectors.collectingAndThen(Collectors.toSet(), Set::size))));
  }

  /** By hub, its earliest read that is long before the report's time, as a merge can have. */
  Map<String, Instant> earlyReads() {
    Instant recent = report.run().finishedAt().minus(RECENT);
    return clusters.stream()
        .filter(each -> each.report().readAt().isBefore(recent))
        .collect(
            Collectors.toMap(
                OfCluster::hub,
                each -> each.report().readAt(),
                BinaryOperator.minBy(Instant::compareTo),
                TreeMap::new));
  }

  private static void add(List<String> parts, long count, String state) {
    if (count > 0) {
      parts.add((parts.isEmpty() ? Words.count(count, "cluster") : count) + " " + state);
    }
  }

  private OfCluster entry(ClusterReport cluster) {
    return new OfCluster(
        cluster,
        Wording.title(report, cluster),
        ClusterColour.of(cluster),
        Urgency.of(cluster),
        cluster.open().stream().anyMatch(this::isNew));
  }

  private OfIncident entry(Incident incident, List<OfCluster> members) {
    List<OfCluster> inside = new ArrayList<>();
    List<OfCluster> elsewhere = new ArrayList<>();
    for (OfCluster member : members) {
      (!inIncidents.contains(member) && accountsFor(incident, member) ? inside : elsewhere)
          .add(member);
    }
    Urgency worst =
        (inside.isEmpty() ? members : inside)
            .stream()
                .map(
                    member ->
                        member.urgency() == Urgency.DOWN && !isAmongWorst(incident, member)
                            ? Urgency.DEGRADED
                            : member.urgency())
                .min(Comparator.naturalOrder())
                .orElse(Urgency.INFO);
    return new OfIncident(
        incident,
        Collections.max(List.of(worst, Urgency.worstFor(incident.severity()))),
        incident.findings().stream().anyMatch(found::contains),
        inside,
        elsewhere);
  }

  /** Whether the incident can explain the cluster's state, and no cause of its own is as bad. */
  private boolean accountsFor(Incident incident, OfCluster member) {
    List<Finding> worst = member.worstCauses();
    return isAmongWorst(incident, member)
        && worst.stream().allMatch(cause -> report.incidentOf(cause).isPresent())
        && member.urgency().compareTo(Urgency.worstFor(worst.get(0).severity())) >= 0;
  }

  private boolean isAmongWorst(Incident incident, OfCluster member) {
    return member.worstCauses().stream()
        .flatMap(cause -> report.incidentOf(cause).stream())
        .anyMatch(each -> each.id().equals(incident.id()));
  }
}
