package io.hcpreconciler.finding;

import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.KebabCase;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One trouble as Alertmanager knows it, from run to run. Stored as JSON.
 *
 * @param labels its identity there, so they never change
 * @param confirmedAt when a run last saw the trouble as severe as the labels say
 * @param endedAt null while it fires
 * @param shared the {@link Incident}'s id, if other clusters can have its cause
 * @param causes the findings that keep it firing: by fingerprint, the name of each one's cluster
 * @param symptoms the fingerprints of their symptoms
 */
public record Alert(
    Map<String, String> labels,
    Map<String, String> annotations,
    Instant startsAt,
    Instant confirmedAt,
    @Nullable Instant endedAt,
    @Nullable String shared,
    Map<String, String> causes,
    Set<String> symptoms) {

  /** The label {@code severity}, worst first. */
  public enum Urgency implements KebabCase {
    CRITICAL,
    ERROR,
    WARNING
  }

  /** Equal for alerts that Alertmanager takes for one. */
  public String id() {
    return Digest.of(new TreeMap<>(labels).toString());
  }

  public Urgency urgency() {
    return Urgency.valueOf(Objects.requireNonNull(labels.get("severity")).toUpperCase(Locale.ROOT));
  }

  public boolean fires() {
    return endedAt == null;
  }

  /** It ends when no cause is left. */
  public Alert keptBy(Map<String, String> left, Set<String> theirSymptoms, Instant now) {
    return new Alert(
        labels,
        annotations,
        startsAt,
        confirmedAt,
        left.isEmpty() ? now : null,
        shared,
        left,
        theirSymptoms);
  }

  /** Ended although its trouble is not, which its last notification must say. */
  public Alert takenOver(Instant now) {
    Map<String, String> said = new TreeMap<>(annotations);
    said.merge("summary", "Not cured, but now told by another alert: ", (was, why) -> why + was);
    return new Alert(labels, said, startsAt, confirmedAt, now, shared, Map.of(), Set.of());
  }
}
