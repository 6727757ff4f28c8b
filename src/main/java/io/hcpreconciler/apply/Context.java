package io.hcpreconciler.apply;

import io.hcpreconciler.config.Rails;
import io.hcpreconciler.model.ClusterId;
import io.hcpreconciler.model.RunFailure;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.store.Journal;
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
record Context(
    LiveSource source,
    Rulebook rulebook,
    Rails rails,
    Journal journal,
    long run,
    Holder holder,
    Clock clock,
    Consumer<String> notes) {
  /** As precise as the journal and the Lease keep it. */
  Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MILLIS);
  }

  void note(ClusterId cluster, String message) {
    notes.accept(cluster.name() + ": " + message);
  }

  void pause(Duration length) {
    try {
      TimeUnit.MILLISECONDS.sleep(length.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RunFailure("interrupted; run again to resume", e);
    }
  }
}
