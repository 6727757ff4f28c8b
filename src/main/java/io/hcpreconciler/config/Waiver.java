package io.hcpreconciler.config;

import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterRef;
import io.hcpreconciler.support.Words;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Accepts the findings that match every field given, until it expires.
 *
 * @param place null for an annotation
 */
public record Waiver(
    @Nullable String rule,
    @Nullable String cluster,
    @Nullable String object,
    @Nullable String fingerprint,
    String reason,
    @Nullable Instant expires,
    @Nullable ConfigPlace place) {
  private static final String ANNOTATION = "hcp-reconciler.io/waive";

  /** One for each rule or family named. Annotations that are malformed waive nothing. */
  static Stream<Waiver> annotatedOn(Resource resource) {
    Map<String, String> annotations = resource.annotations();
    String reason = annotations.getOrDefault(ANNOTATION + "-reason", "").strip();
    String until = annotations.get(ANNOTATION + "-expires");
    Instant expires = until == null ? null : expiry(until).orElse(Instant.MIN);
    // A misspelt expiry must not make the waiver permanent.
    boolean misspelt =
        annotations.keySet().stream()
            .filter(key -> key.startsWith(ANNOTATION))
            .anyMatch(key -> !key.substring(ANNOTATION.length()).matches("|-reason|-expires"));
    if (reason.isEmpty() || misspelt) {
      return Stream.empty();
    }
    return Arrays.stream(annotations.getOrDefault(ANNOTATION, "").split("[,\\s]+"))
        .filter(rule -> !rule.isEmpty())
        .map(rule -> new Waiver(rule, null, null, null, reason, expires, null));
  }

  /** An RFC 3339 time, or a date, which lasts to its end in UTC. */
  static Optional<Instant> expiry(String text) {
    try {
      return Optional.of(
          text.contains("T")
              ? OffsetDateTime.parse(text).toInstant()
              : LocalDate.parse(text).plusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant());
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  boolean holdsAt(Instant now) {
    return expires == null || now.isBefore(expires);
  }

  /** For one that no longer holds. */
  String describeExpiry() {
    return Words.because(
        Instant.MIN.equals(expires) ? "has an expiry that cannot be read" : "expired at " + expires,
        reason);
  }

  String notice(String words) {
    return place == null ? words : place.describe(words);
  }

  boolean covers(Cluster in, Resource subject, String ruleId, String findingFingerprint) {
    return (rule == null || RuleInfo.matches(rule, ruleId))
        && (cluster == null || ClusterRef.parse(cluster).fits(in))
        && (object == null || object.equals(subject.name()))
        && (fingerprint == null || fingerprint.equals(findingFingerprint));
  }
}
