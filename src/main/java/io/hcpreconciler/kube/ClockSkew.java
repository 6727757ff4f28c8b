package io.hcpreconciler.kube;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** How far an API server's clock is ahead of this machine's, from the Date of its replies. */
final class ClockSkew {
  private Duration skew = Duration.ZERO;

  /**
   * The server's clock showed that whole second at some moment between the two others. An estimate
   * that agrees with this is kept, so a machine whose clock is right goes by its own.
   */
  synchronized void observe(Instant date, Instant sent, Instant received) {
    Duration least = Duration.between(received, date);
    Duration most = Duration.between(sent, date.plusSeconds(1));
    skew = Collections.max(List.of(least, Collections.min(List.of(skew, most))));
  }

  synchronized Duration get() {
    return skew;
  }
}
