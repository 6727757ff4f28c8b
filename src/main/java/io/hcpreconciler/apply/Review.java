package io.hcpreconciler.apply;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.ReportedHub;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Json;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A report that a person has approved. It can only choose among what the rules propose now: none of
 * its steps is ever sent.
 */
public final class Review implements Permission {
  /** Stored in reports. In those of the first release, it is the only mark of a declined remedy. */
  private static final String NOT_REVIEWED = "it is not in the reviewed report";

  private final Map<ClusterId, ClusterReport> clusters = new TreeMap<>();
  private final Set<String> withheld;
  private final List<ReportedHub> reviewedHubs;
  private final Supplier<List<ReportedHub>> liveHubs;
  private final ListMultimap<String, ClusterReport> byName = ArrayListMultimap.create();

  /**
   * @param name of the file, for messages
   * @param withheld the flags that were switched off, whose steps not even a review permits
   */
  public Review(Report report, String name, Set<String> withheld) {
    this(withheld, report.run().hubs(), List::of);
    for (ClusterReport cluster : report.clusters()) {
      if (cluster.management() == null) {
        throw new BadInput(
            name + " is a report on files; apply takes one from a plan of the live clusters");
      } else if (clusters.put(cluster.clusterId(), cluster) != null) {
        throw new BadInput(name + " lists cluster " + cluster.id() + " twice");
      }
      byName.put(cluster.id(), cluster);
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

  private Review(
      Set<String> withheld, List<ReportedHub> reviewedHubs, Supplier<List<ReportedHub>> liveHubs) {
    this.withheld = withheld;
    this.reviewedHubs = reviewedHubs;
    this.liveHubs = liveHubs;
  }

  /** For a run that may know the report's hubs by other addresses. */
  public Review reaching(Supplier<List<ReportedHub>> hubs) {
    Review review = new Review(withheld, reviewedHubs, hubs);
    review.clusters.putAll(clusters);
    review.byName.putAll(byName);
    return review;
  }

  /**
   * The report's entry for a live cluster. At another address it must have the same UID, on a hub
   * that is no restored copy.
   */
  public Optional<ClusterReport> entryFor(ClusterId live, @Nullable String uid) {
    Optional<ClusterReport> exact = Optional.ofNullable(clusters.get(live));
    Predicate<ClusterReport> isSame = each -> uid != null && uid.equals(each.uid());
    return exact
        .filter(isSame)
        .or(
            () ->
                byName.get(live.name()).stream()
                    .filter(isSame)
                    .filter(each -> isOneHub(live, each))
                    .findFirst())
        .or(() -> exact);
  }

  @Override
  public Review on(ClusterReport planned) {
    Optional<ClusterReport> moved =
        entryFor(planned.clusterId(), planned.uid())
            .filter(each -> !each.clusterId().equals(planned.clusterId()));
    if (moved.isEmpty()) {
      return this;
    }
    Map<String, String> fingerprints = new HashMap<>();
    for (Finding was : moved.get().findings()) {
      planned.findings().stream()
          .filter(now -> now.rule().equals(was.rule()) && now.object().equals(was.object()))
          .max(
              Comparator.comparing(was::hasStepsOf)
                  .thenComparing(now -> now.message().equals(was.message())))
          .ifPresent(now -> fingerprints.put(was.fingerprint(), now.fingerprint()));
    }
    Review review = new Review(withheld, List.of(), List::of);
    review.clusters.put(
        planned.clusterId(),
        moved.get().movedTo(Objects.requireNonNull(planned.management()), fingerprints));
    return review;
  }

  private boolean isOneHub(ClusterId live, ClusterReport reviewed) {
    return liveHubs.get().stream()
        .filter(now -> now.management().equals(live.management()))
        .anyMatch(
            now ->
                reviewedHubs.stream()
                    .anyMatch(
                        was -> was.management().equals(reviewed.management()) && now.follows(was)));
  }

  public Set<ClusterId> clusters() {
    return Collections.unmodifiableSet(clusters.keySet());
  }

  @Override
  public String identity() {
    return Digest.of(
            clusters.values().stream()
                .map(each -> Digest.of(Json.mapper().writeValueAsString(each)))
                .toArray(String[]::new))
        + String.join("", withheld);
  }

  @Override
  public Optional<Refusal> objection(ClusterId cluster, @Nullable String uid, Finding finding) {
    return unapproved(cluster, uid, finding)
        .or(
            () ->
                Objects.requireNonNull(finding.remedy()).flags().stream()
                    .filter(withheld::contains)
                    .findFirst()
                    .map(flag -> Refusal.forAPerson("this run has " + flag + "=false")));
  }

  /** The findings that had something to carry out, and that no earlier run's review left out. */
  @Override
  public List<Finding> expected(ClusterId id) {
    return Stream.ofNullable(clusters.get(id))
        .flatMap(cluster -> cluster.open().stream())
        .filter(finding -> finding.remedy() != null && isApproved(finding.remedy()))
        .toList();
  }

  /** This run's report often replaces the reviewed one, and has all that the rules propose now. */
  @Override
  public ClusterReport recordedIn(ClusterReport report) {
    return report.withFindings(
        report.findings().stream()
            .map(
                each ->
                    each.remedy() == null
                            || each.steps().isEmpty()
                            || unapproved(report.clusterId(), report.uid(), each).isEmpty()
                        ? each
                        : each.withRemedy(each.remedy().asUnreviewed()))
            .toList());
  }

  private static boolean isApproved(Remedy remedy) {
    return remedy.mode() != Remedy.Mode.MANIFEST
        && !remedy.steps().isEmpty()
        && !remedy.unreviewed()
        && remedy.outcome() != Remedy.Outcome.STALE
        && !NOT_REVIEWED.equals(remedy.reason());
  }

  private Optional<Refusal> unapproved(ClusterId cluster, @Nullable String uid, Finding finding) {
    Optional<Finding> reviewed =
        expected(cluster).stream()
            .filter(f -> f.fingerprint().equals(finding.fingerprint()))
            .findFirst();
    if (reviewed.isEmpty()) {
      return Optional.of(Refusal.blocked(NOT_REVIEWED));
    } else if (uid == null || !uid.equals(Objects.requireNonNull(clusters.get(cluster)).uid())) {
      return Optional.of(
          Refusal.stale("the report is about another cluster of this name: the UIDs differ"));
    }
    return reviewed.get().hasStepsOf(finding)
        ? Optional.empty()
        : Optional.of(
            Refusal.stale("the rules no longer propose the reviewed steps; plan and review again"));
  }
}
