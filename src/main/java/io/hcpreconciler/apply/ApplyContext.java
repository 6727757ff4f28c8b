package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.LeaseHolder;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.support.RunFailure;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * What all the clusters of one run share.
 *
 * @param notes tells a person what is happening; called from several threads
 */
public record ApplyContext(
    LiveSource source,
    Rulebook rulebook,
    Rails rails,
    Journal journal,
    long run,
    LeaseHolder holder,
    Clock clock,
    Consumer<String> notes) {
  /** As precise as the journal and the Lease keep it. */
  public Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }

  public void note(ClusterId cluster, String message) {
    notes.accept(cluster.name() + ": " + message);
  }

  public void pause(Duration length) {
    try {
      TimeUnit.MILLISECONDS.sleep(length.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RunFailure("interrupted; run again to resume", e);
    }
  }
}
