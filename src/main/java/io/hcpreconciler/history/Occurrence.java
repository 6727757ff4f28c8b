package io.hcpreconciler.history;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.store.ClosedFinding;
import io.hcpreconciler.store.TrackedFinding;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One finding, from when it was first seen until it closed or was last seen.
 *
 * @param reason null while it is open
 * @param run the {@code apply} that cured it, or wrote before it went
 */
record Occurrence(
    String cluster,
    @Nullable String management,
    String fingerprint,
    String rule,
    Severity severity,
    String message,
    Instant since,
    Instant until,
    long seconds,
    ClosedFinding.@Nullable Reason reason,
    @Nullable Long run,
    @Nullable String remedy) {
  static Occurrence of(TrackedFinding open) {
    return of(open.finding(), open.since(), open.lastSeen(), null);
  }

  static Occurrence of(ClosedFinding closed) {
    return of(closed.finding(), closed.since(), closed.closedAt(), closed);
  }

  private static Occurrence of(
      Notice finding, Instant since, Instant until, @Nullable ClosedFinding closed) {
    return new Occurrence(
        finding.cluster(),
        finding.management(),
        finding.fingerprint(),
        finding.rule(),
        finding.severity(),
        finding.message(),
        since,
        until,
        Math.max(0, Duration.between(since, until).toSeconds()),
        closed == null ? null : closed.reason(),
        closed == null ? null : closed.run(),
        closed == null ? null : closed.remedy());
  }

  boolean wasCured() {
    return reason != null && reason.isCure();
  }
}
