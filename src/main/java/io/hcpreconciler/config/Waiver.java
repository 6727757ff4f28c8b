package io.hcpreconciler.config;

import io.hcpreconciler.model.Cluster;
import io.hcpreconciler.model.Resource;
import io.hcpreconciler.model.RuleInfo;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Accepts the findings that match every field given, until it expires. */
public record Waiver(
    @Nullable String rule,
    @Nullable String cluster,
    @Nullable String object,
    @Nullable String fingerprint,
    String reason,
    @Nullable Instant expires) {
  boolean covers(Cluster in, Resource subject, String ruleId, String findingFingerprint) {
    return (rule == null || RuleInfo.matches(rule, ruleId))
        && (cluster == null || cluster.equals(in.id().name()))
        && (object == null || object.equals(subject.name()))
        && (fingerprint == null || fingerprint.equals(findingFingerprint))
        && (expires == null || in.now().isBefore(expires));
  }
}
