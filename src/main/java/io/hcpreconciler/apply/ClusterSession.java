package io.hcpreconciler.apply;

import io.hcpreconciler.apply.action.Writes;
import io.hcpreconciler.apply.rails.Attempts;
import io.hcpreconciler.apply.rails.ClusterLease;
import io.hcpreconciler.apply.rails.Gate;
import io.hcpreconciler.apply.verify.Readiness;
import io.hcpreconciler.apply.verify.ReadinessPoll;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.RemedyAttempt;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One cluster while a run works on it: the way to it, its Lease, and the latest look at it. */
final class ClusterSession implements AutoCloseable {
  private static final int READS = 4;
  private static final Duration BETWEEN_READS = Duration.ofSeconds(2);

  /** Operators bring their conditions up to date a minute or so after a cure. */
  private static final Duration CONDITION_LAG = Duration.ofSeconds(90);

  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(5);

  private final InstantSource ownClock;
  private final ApplyContext context;
  private final ClusterApi api;
  private final ClusterLease lease;
  private final Map<Long, List<Readiness>> cures = new HashMap<>();
  private @Nullable Look latest;

  /** A snapshot, and what the rules made of it. */
  record Look(Cluster cluster, ClusterReport report) {
    /** Not by the report's status, which is "skipped" only for the first hour. */
    boolean isBeingDeleted() {
      return cluster.deletingSince().isPresent();
    }

    Optional<Finding> finding(String fingerprint) {
      return report.findings().stream()
          .filter(f -> f.fingerprint().equals(fingerprint) && f.waived() == null)
          .findFirst();
    }
  }

  ClusterSession(ApplyContext context, ClusterId id) {
    this.ownClock = context.io().clock();
    this.api = context.io().clusters().apply(id);
    this.context = context.on(api);
    this.lease = new ClusterLease(this.context, api);
  }

  /** Reads the cluster again, whole. */
  Look examine() {
    return look(api::snapshot);
  }

  private Look look(Supplier<Cluster> read) {
    lease.keepAlive();
    Instant readAt = ownClock.instant(); // it is compared with the times of runs
    Cluster cluster = read.get();
    latest = new Look(cluster, context.rulebook().examine(cluster, readAt));
    return latest;
  }

  /** A look that can tell whether a finding has gone. One that cannot is never taken for that. */
  Look examine(Finding finding) throws Refused {
    for (int reads = 1; ; reads++) {
      Look look = examine();
      Optional<String> unseen = blindSpot(finding, look.cluster());
      if (unseen.isEmpty()) {
        return look;
      } else if (reads == READS) {
        throw new Refused(Refusal.failed(unseen.get()));
      }
      context.pause(BETWEEN_READS);
    }
  }

  /**
   * Looks again while a symptom of what was just cured is still reported, with no other cause. One
   * that outlasts this is a finding of its own, and the cure stands either way.
   */
  void awaitEndOf(List<Finding> symptoms) {
    Duration limit = Objects.requireNonNullElse(context.rails().verifyTimeout(), CONDITION_LAG);
    Instant end = context.now().plus(Collections.min(List.of(limit, CONDITION_LAG)));
    BooleanSupplier waits =
        () -> symptoms.stream().anyMatch(this::lags) && context.now().isBefore(end);
    if (!waits.getAsBoolean()) {
      return;
    }
    note("waiting for its conditions to show the cure");
    do {
      context.pause(BETWEEN_LOOKS);
      look(api::snapshotWithoutLogs);
    } while (waits.getAsBoolean());
    examine(); // the report gets this one
  }

  /** Workloads have had their time already, and what has steps does not go by itself. */
  private boolean lags(Finding symptom) {
    return !Readiness.isWorkload(symptom.object())
        && latest()
            .flatMap(look -> look.finding(symptom.fingerprint()))
            .filter(now -> now.causedBy() == null && now.steps().isEmpty())
            .isPresent();
  }

  /** A failed read that could hide the finding, its cause, or which cluster this is. */
  Optional<String> blindSpot(Finding finding, Cluster cluster) {
    return cluster
        .reading(Gate.rootOf(cluster))
        .failure()
        .or(() -> context.rulebook().blindSpot(finding.rule(), cluster));
  }

  /** When those attempts began that left nothing half done: they cured, or were rolled back. */
  Set<Instant> completedAttempts(String clusterUid) {
    return context.journal().attemptsOn(clusterUid).stream()
        .filter(
            each ->
                each.ending() != null
                    && Set.of(Remedy.Outcome.CURED, Remedy.Outcome.ROLLED_BACK)
                        .contains(each.ending().outcome()))
        .map(each -> each.intake().startedAt())
        .collect(Collectors.toSet());
  }

  /** What was seen as each attempt was called cured, by its id. */
  Map<Long, List<Readiness>> cures() {
    return cures;
  }

  Optional<Look> latest() {
    return Optional.ofNullable(latest);
  }

  /** The Lease must have been read. Either it or the journal may have been lost. */
  Attempts attempts(String clusterUid) throws Refused {
    return lease
        .attempts(clusterUid)
        .merge(Attempts.in(context.journal().attemptsOn(clusterUid), clusterUid));
  }

  void giveBack(RemedyAttempt.Intake attempt) throws Refused {
    Attempts recorded = lease.attempts(attempt.clusterUid());
    if (!recorded.without(attempt).equals(recorded)) {
      lease.record(recorded.without(attempt), attempt.clusterUid());
    }
  }

  ApplyContext context() {
    return context;
  }

  ClusterApi api() {
    return api;
  }

  ClusterLease lease() {
    return lease;
  }

  Writer writer(Finding finding) {
    return new Writer(context, api, lease, new Writes(finding));
  }

  ReadinessPoll poll() {
    return new ReadinessPoll(context, api, lease);
  }

  Events events() {
    return new Events(context, api, lease);
  }

  void note(String message) {
    context.note(api.id(), message);
  }

  @Override
  public void close() {
    try (api) {
      lease.close();
    }
  }
}
