package io.hcpreconciler.finding;

import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cause behind open findings in several clusters.
 *
 * @param clusters their ids
 * @param findings the fingerprints of the findings that name the cause, without their symptoms
 */
public record Incident(
    String id,
    Severity severity,
    String message,
    ObjectRef object,
    @Nullable String management,
    List<String> evidence,
    Remedy remedy,
    List<String> clusters,
    List<String> findings) {
  private static final int QUOTED_CLUSTERS = 3;

  private record Member(ClusterReport cluster, Finding finding, SharedCause cause) {}

  /** Worst and widest first. */
  public static List<Incident> among(List<ClusterReport> clusters) {
    Map<String, List<Member>> byCause = new TreeMap<>();
    for (ClusterReport cluster : clusters) {
      for (Finding finding : cluster.open()) {
        SharedCause cause = finding.shared();
        if (cause != null && finding.causedBy() == null) {
          String id =
              Digest.of(Objects.requireNonNullElse(cluster.management(), ""), cause.key())
                  .substring(0, 12);
          byCause
              .computeIfAbsent(id, any -> new ArrayList<>())
              .add(new Member(cluster, finding, cause));
        }
      }
    }
    return byCause.entrySet().stream()
        .flatMap(each -> of(each.getKey(), each.getValue()).stream())
        .sorted(
            Comparator.comparing(Incident::severity)
                .thenComparingInt(incident -> -incident.clusters.size()))
        .toList();
  }

  private static Optional<Incident> of(String id, List<Member> members) {
    Map<ClusterId, Member> firsts = new TreeMap<>();
    members.forEach(member -> firsts.putIfAbsent(member.cluster.clusterId(), member));
    if (firsts.size() < 2) {
      return Optional.empty();
    }
    Member lead =
        members.stream()
            .min(Comparator.comparing(member -> !member.cluster.clusterId().isHosted()))
            .orElseThrow();
    List<String> names = firsts.keySet().stream().map(ClusterId::name).toList();
    Stream<String> others =
        firsts.values().stream()
            .limit(QUOTED_CLUSTERS)
            .map(member -> member.cluster.id() + ": " + member.finding.message());
    return Optional.of(
        new Incident(
            id,
            Collections.min(members.stream().map(member -> member.finding.severity()).toList()),
            lead.cause.message()
                + ", which hits "
                + Words.count(names.size(), "cluster")
                + ": "
                + Words.list(names),
            lead.cause.object(),
            lead.cluster.management(),
            Stream.concat(lead.finding.evidence().stream().limit(3), others).toList(),
            lead.cause.remedy(),
            names,
            members.stream().map(member -> member.finding.fingerprint()).toList()));
  }
}
