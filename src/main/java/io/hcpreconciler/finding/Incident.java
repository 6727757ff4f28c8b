package io.hcpreconciler.finding;

import com.google.common.collect.ImmutableSet;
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
    @Nullable String hub,
    List<String> evidence,
    Remedy remedy,
    List<String> clusters,
    List<String> findings) {
  private static final int QUOTED_LINES = 3;

  /** A set's list finds an element at once. */
  public Incident {
    findings = ImmutableSet.copyOf(findings).asList();
  }

  private record Member(ClusterReport cluster, Finding finding, SharedCause cause) {}

  /** Worst and widest first. */
  public static List<Incident> among(List<ClusterReport> clusters) {
    Map<String, List<Member>> byCause = new TreeMap<>();
    for (ClusterReport cluster : clusters) {
      for (Finding finding : cluster.open()) {
        SharedCause cause = finding.shared();
        if (cause != null && finding.causedBy() == null) {
          String id = idOf(cluster, cause);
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

  /** The same in every run and every shard, however many clusters have the cause. */
  public static String idOf(ClusterReport cluster, SharedCause cause) {
    return Digest.of(Objects.requireNonNullElse(cluster.management(), ""), cause.key())
        .substring(0, 12);
  }

  public boolean includes(Finding finding) {
    return findings.contains(finding.fingerprint());
  }

  /** One member speaks for all, and is named before what is true of it alone. */
  private static List<String> evidence(Member lead, List<Member> members) {
    return lead.finding.evidence().stream()
        .limit(QUOTED_LINES)
        .map(
            line ->
                members.stream().allMatch(member -> member.finding.evidence().contains(line))
                    ? line
                    : "In " + lead.cluster.id() + ": " + line)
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
            lead.cluster.hub(),
            evidence(lead, members),
            lead.cause.remedy(),
            names,
            members.stream().map(member -> member.finding.fingerprint()).toList()));
  }
}
