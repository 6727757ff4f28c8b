package io.hcpreconciler.config;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The limits that {@code apply} works within.
 *
 * @param verifyTimeout null for the default, which depends on the remedy
 * @param settle how long replicas must stay ready to count as cured
 * @param maxFailures how many clusters in a row may go uncured before the run stops
 * @param resetAfter how long a workload must have been Ready for its attempts to be forgotten
 * @param windows empty for any time
 */
public record Rails(
    boolean dryRun,
    @Nullable Duration verifyTimeout,
    Duration settle,
    int maxChanges,
    int maxClusterChanges,
    int waveSize,
    int maxFailures,
    int maxAttempts,
    Duration coolDown,
    Duration resetAfter,
    List<Window> windows,
    boolean ignoreGitOps) {
  public static final Rails DEFAULT =
      new Rails(
          false,
          null,
          Duration.ofSeconds(5),
          500,
          10,
          10,
          3,
          3,
          Duration.ofMinutes(15),
          Duration.ofHours(1),
          List.of(),
          false);

  public Rails withDryRun(boolean dry) {
    return new Rails(
        dry,
        verifyTimeout,
        settle,
        maxChanges,
        maxClusterChanges,
        waveSize,
        maxFailures,
        maxAttempts,
        coolDown,
        resetAfter,
        windows,
        ignoreGitOps);
  }
}
