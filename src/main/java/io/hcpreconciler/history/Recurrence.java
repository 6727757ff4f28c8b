package io.hcpreconciler.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A rule that a cluster was cured of, and that found fault again. It goes by rule and not by
 * fingerprint, since a pod that replaces another has a new name.
 *
 * @param message of the latest finding
 * @param times how often it came back in the period
 */
record Recurrence(
    String cluster,
    @Nullable String management,
    @Nullable String hub,
    String rule,
    String message,
    int times,
    Instant lastAt,
    boolean open) {
  /** From the occurrences of one rule in one cluster. Those that overlap count as one. */
  static Optional<Recurrence> among(List<Occurrence> occurrences, Instant since) {
    List<Occurrence> ordered =
        occurrences.stream()
            .sorted(Comparator.comparing(Occurrence::since).thenComparing(Recurrence::end))
            .toList();
    List<Occurrence> returns = new ArrayList<>();
    Occurrence lastToEnd = ordered.get(0);
    for (Occurrence next : ordered.subList(1, ordered.size())) {
      if (follows(lastToEnd, next) && !next.since().isBefore(since)) {
        returns.add(next);
      }
      if (!end(next).isBefore(end(lastToEnd))) {
        lastToEnd = next;
      }
    }
    if (returns.isEmpty()) {
      return Optional.empty();
    }
    Occurrence last = returns.get(returns.size() - 1);
    return Optional.of(
        new Recurrence(
            last.cluster(),
            last.management(),
            last.hub(),
            last.rule(),
            last.message(),
            returns.size(),
            last.since(),
            lastToEnd.reason() == null));
  }

  /** If one run closes a finding and opens another, the rule never left. */
  private static boolean follows(Occurrence earlier, Occurrence next) {
    return earlier.wasCured()
        && (next.since().isAfter(earlier.until())
            || next.fingerprint().equals(earlier.fingerprint()));
  }

  private static Instant end(Occurrence occurrence) {
    return occurrence.reason() == null ? Instant.MAX : occurrence.until();
  }
}
