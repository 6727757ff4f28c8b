package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.Attempts;
import io.hcpreconciler.apply.rails.ClusterLease;
import io.hcpreconciler.apply.verify.ReadinessPoll;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.RemedyAttempt;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One cluster while a run works on it: the way to it, its Lease, and the latest look at it. */
final class ClusterSession implements AutoCloseable {
  private final ApplyContext context;
  private final ClusterApi api;
  private final ClusterLease lease;
  private @Nullable Look latest;

  /** A snapshot, and what the rules made of it. */
  record Look(Cluster cluster, ClusterReport report) {
    Optional<Finding> finding(String fingerprint) {
      return report.findings().stream()
          .filter(f -> f.fingerprint().equals(fingerprint) && f.waived() == null)
          .findFirst();
    }
  }

  ClusterSession(ApplyContext context, ClusterId id) {
    this.context = context;
    this.api = new ClusterApi(context.source(), id);
    this.lease = new ClusterLease(context, api);
  }

  /** Reads the cluster again, whole. */
  Look examine() {
    lease.keepAlive();
    Instant readAt = context.now();
    Cluster cluster = context.source().reload(api.id());
    latest = new Look(cluster, context.rulebook().examine(cluster, readAt));
    return latest;
  }

  Optional<Look> latest() {
    return Optional.ofNullable(latest);
  }

  /** The Lease must have been read. Either it or the journal may have been lost. */
  Attempts attempts(String clusterUid) throws Refused {
    return lease
        .attempts(clusterUid)
        .merge(Attempts.in(context.journal().attemptsOf(api.id()), clusterUid));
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

  Writer writer() {
    return new Writer(context, api, lease);
  }

  ReadinessPoll watch() {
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
