package io.hcpreconciler.finding;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a format asks of the whole report for each cluster. A search each time would take the square
 * of the fleet.
 *
 * @param incidentOfFinding by the finding's fingerprint
 * @param members by the incident's id, in the report's order
 */
record ReportIndex(
    Map<String, Incident> incidentOfFinding,
    ImmutableListMultimap<String, ClusterReport> members,
    ImmutableListMultimap<String, ClusterReport> clustersNamed) {
  static final ReportIndex EMPTY = of(List.of(), List.of());

  static ReportIndex of(List<Incident> incidents, List<ClusterReport> clusters) {
    Map<String, Incident> incidentOfFinding = new HashMap<>();
    for (Incident incident : incidents) {
      incident.findings().forEach(finding -> incidentOfFinding.putIfAbsent(finding, incident));
    }
    ImmutableListMultimap.Builder<String, ClusterReport> members = ImmutableListMultimap.builder();
    for (ClusterReport cluster : clusters) {
      cluster.findings().stream()
          .flatMap(finding -> Stream.ofNullable(incidentOfFinding.get(finding.fingerprint())))
          .map(Incident::id)
          .distinct()
          .forEach(incident -> members.put(incident, cluster));
    }
    return new ReportIndex(
        incidentOfFinding, members.build(), Multimaps.index(clusters, ClusterReport::id));
  }
}
