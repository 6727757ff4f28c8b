package io.hcpreconciler.finding;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a run knows that the state did not know before it.
 *
 * @param finishedAt when the run before it ended
 * @param found the fingerprints of the open findings that were not open then
 * @param cured the causes that were open then, and whose subjects have been seen working
 */
public record SinceLastRun(Instant finishedAt, List<String> found, List<Cured> cured) {
  /** A finding that the report no longer lists. */
  public record Cured(String cluster, @Nullable String management, String rule, String message) {}

  /** With new keys of hubs and new fingerprints, by the old ones. */
  public SinceLastRun moved(Map<String, String> keys, Map<String, String> fingerprints) {
    return new SinceLastRun(
        finishedAt,
        found.stream().map(each -> fingerprints.getOrDefault(each, each)).toList(),
        cured.stream()
            .map(
                each ->
                    new Cured(
                        each.cluster,
                        keys.getOrDefault(each.management, each.management),
                        each.rule,
                        each.message))
            .toList());
  }

  /** That of several runs, each of which saw other clusters. */
  public static Optional<SinceLastRun> together(List<SinceLastRun> parts) {
    return parts.stream()
        .map(SinceLastRun::finishedAt)
        .min(Comparator.naturalOrder())
        .map(
            earliest ->
                new SinceLastRun(
                    earliest,
                    parts.stream().flatMap(part -> part.found.stream()).toList(),
                    parts.stream().flatMap(part -> part.cured.stream()).toList()));
  }
}
