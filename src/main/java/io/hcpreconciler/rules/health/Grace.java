package io.hcpreconciler.rules.health;

import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** A fault is told at once, and becomes an error when it has lasted. */
final class Grace {
  /** For an outage, and for what waiting does not cure. */
  static final Duration SHORT = Duration.ofMinutes(2);

  private Grace() {}

  /** One that does not say when it began is taken to have lasted. */
  static Severity severity(Cluster cluster, Optional<Instant> since, Duration grace) {
    return since.isEmpty() || cluster.hasLasted(since, grace) ? Severity.ERROR : Severity.WARNING;
  }

  /**
   * Whether nobody wants workers yet. Such a cluster cannot finish its install, and is not broken.
   */
  static boolean isWorkerless(Cluster cluster) {
    return cluster.ifSeen(Input.NODES).isEmpty() && Workers.areScaledToZero(cluster);
  }
}
