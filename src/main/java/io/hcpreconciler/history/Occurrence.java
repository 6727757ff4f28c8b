package io.hcpreconciler.history;

import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.store.ClosedFinding;
import io.hcpreconciler.store.TrackedFinding;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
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
    @Nullable String hub,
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
  static Occurrence of(TrackedFinding open, Map<String, String> hubs) {
    return of(open.finding(), hubs, open.since(), open.lastSeen(), null);
  }

  static Occurrence of(ClosedFinding closed, Map<String, String> hubs) {
    return of(closed.finding(), hubs, closed.since(), closed.closedAt(), closed);
  }

  private static Occurrence of(
      Notice finding,
      Map<String, String> hubs,
      Instant since,
      Instant until,
      @Nullable ClosedFinding closed) {
    return new Occurrence(
        finding.cluster(),
        finding.management(),
        hubs.get(finding.management()),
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
