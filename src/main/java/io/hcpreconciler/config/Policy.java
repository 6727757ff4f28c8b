package io.hcpreconciler.config;

import io.hcpreconciler.model.Cluster;
import io.hcpreconciler.model.Resource;
import io.hcpreconciler.model.Severity;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a team has decided about the rules.
 *
 * @param severities by rule id or family
 */
public record Policy(
    Thresholds thresholds, Map<String, Severity> severities, List<Waiver> waivers) {
  public static final Policy DEFAULT = new Policy(Thresholds.DEFAULT, Map.of(), List.of());

  public Severity severity(String rule, Severity proposed) {
    return severities.getOrDefault(
        rule, severities.getOrDefault(rule.substring(0, rule.indexOf('/')), proposed));
  }

  /** The reason why a finding about {@code subject} is waived, if it is. */
  public Optional<String> waiver(
      Cluster cluster, Resource subject, String rule, String fingerprint) {
    return waivers.stream()
        .filter(waiver -> waiver.covers(cluster, subject, rule, fingerprint))
        .map(Waiver::reason)
        .findFirst();
  }
}
