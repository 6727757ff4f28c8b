package io.hcpreconciler.snapshot;

import java.time.Duration;
import java.time.Instant;

/**
 * How many writes a hub's etcd had taken, as the resourceVersion of a list tells. A copy that was
 * restored from a backup serves the same UIDs as the original, but counts on by itself.
 *
 * @param number 0 if the server gave none
 */
public record EtcdRevision(long number, Instant at) {
  /** Far more than a hub sustains, and far less than a restore adds when it bumps the revision. */
  private static final long MOST_PER_SECOND = 10_000;

  private static final long CLOCK_SLACK_SECONDS = 60;

  /** Whether one etcd could have given the earlier revision, and then this one. */
  public boolean follows(EtcdRevision earlier) {
    long seconds = Math.max(0, Duration.between(earlier.at, at).toSeconds()) + CLOCK_SLACK_SECONDS;
    return !isBehind(earlier) && number - earlier.number <= seconds * MOST_PER_SECOND;
  }

  public boolean isBehind(EtcdRevision other) {
    return number < other.number;
  }
}
