package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.LeaseHolder;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.RemedyAttempt;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** What all the clusters of one run share. */
public record ApplyContext(
    ApplyIo io, Rulebook rulebook, Rails rails, Journal journal, long run, LeaseHolder holder) {
  /** The same, by one cluster's clock. */
  ApplyContext on(ClusterApi api) {
    return new ApplyContext(
        new ApplyIo(io.clusters(), api::now, io.pause(), io.notes()),
        rulebook,
        rails,
        journal,
        run,
        holder);
  }

  /** As precise as the journal and the Lease keep it. */
  public Instant now() {
    return io.clock().instant().truncatedTo(ChronoUnit.MILLIS);
  }

  public void note(ClusterId cluster, String message) {
    io.notes().accept(cluster.name() + ": " + message);
  }

  public void pause(Duration length) {
    io.pause().accept(length);
  }

  void end(RemedyAttempt attempt, Remedy.Outcome outcome, String reason) {
    journal.end(attempt.id(), run, RemedyAttempt.Ending.of(outcome, reason));
  }
}
