package io.hcpreconciler.apply;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Json;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A report that a person has approved. It can only choose among what the rules propose now: none of
 * its steps is ever sent.
 */
public final class Review implements Permission {
  private final Map<ClusterId, ClusterReport> clusters = new TreeMap<>();

  /**
   * @param name of the file, for messages
   */
  public Review(Report report, String name) {
    for (ClusterReport cluster : report.clusters()) {
      if (cluster.management() == null) {
        throw new BadInput(
            name + " is a report on files; apply takes one from a plan of the live clusters");
      } else if (clusters.put(cluster.clusterId(), cluster) != null) {
        throw new BadInput(name + " lists cluster " + cluster.id() + " twice");
      }
      for (Finding finding : cluster.findings()) {
        if (!finding.fingerprint().matches("[0-9a-f]{12}")
            || finding.object().apiVersion() == null) {
          throw new BadInput(
              name
                  + " has a finding of "
                  + cluster.id()
                  + " with an invalid fingerprint or object");
        }
      }
    }
  }

  public Set<ClusterId> clusters() {
    return Collections.unmodifiableSet(clusters.keySet());
  }

  @Override
  public String identity() {
    return Digest.of(Json.mapper().writeValueAsString(clusters.values()));
  }

  Optional<Refusal> objection(ClusterId cluster, @Nullable String uid, Finding finding) {
    Optional<Finding> reviewed =
        approved(cluster).stream()
            .filter(f -> f.fingerprint().equals(finding.fingerprint()))
            .findFirst();
    if (reviewed.isEmpty()) {
      return Optional.of(Refusal.blocked("it is not in the reviewed report"));
    } else if (uid == null || !uid.equals(Objects.requireNonNull(clusters.get(cluster)).uid())) {
      return Optional.of(
          Refusal.stale("the report is about another cluster of this name: the UIDs differ"));
    }
    return Steps.same(Steps.of(reviewed.get()), Steps.of(finding))
        ? Optional.empty()
        : Optional.of(
            Refusal.stale("the rules no longer propose the reviewed steps; plan and review again"));
  }

  /** The findings that had something to carry out. */
  List<Finding> approved(ClusterId id) {
    return Stream.ofNullable(clusters.get(id))
        .flatMap(cluster -> cluster.open().stream())
        .filter(
            finding ->
                finding.remedy() != null
                    && finding.remedy().mode() != Remedy.Mode.MANIFEST
                    && !Steps.of(finding).isEmpty())
        .toList();
  }
}
