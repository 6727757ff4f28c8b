package io.hcpreconciler.config;

import io.hcpreconciler.support.RunFailure;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The time that {@code --wait} gives, from the start of the command. */
public record WaitLimit(Clock clock, Instant start, Duration length) {
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);

  public boolean hasPassed() {
    return !clock.instant().isBefore(start.plus(length));
  }

  /** Longer as the wait goes on, and never past its end. */
  public void pause() {
    Duration waited = Duration.between(start, clock.instant());
    Duration pause =
        Collections.min(
            List.of(
                SHORTEST_PAUSE.plus(waited.dividedBy(10)), LONGEST_PAUSE, length.minus(waited)));
    try {
      TimeUnit.MILLISECONDS.sleep(pause.toMillis() + 1);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RunFailure("interrupted; run again to resume", e);
    }
  }
}
