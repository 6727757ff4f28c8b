package io.hcpreconciler.finding;

import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.KebabCase;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One cluster's part of the report. */
public record ClusterReport(
    String id,
    ClusterId.Type type,
    @Nullable String management,
    @Nullable String folder,
    @Nullable String uid,
    @Nullable String version,
    @Nullable String platform,
    Instant readAt,
    Status status,
    List<Unchecked> unchecked,
    List<Finding> findings) {

  /** The verdict on a whole cluster. */
  public enum Status implements KebabCase {
    CLEAN,
    FINDINGS,
    INCOMPLETE,
    SKIPPED
  }

  /** Puts the findings in order, and makes "clean" and "findings" agree with them. */
  public ClusterReport {
    unchecked = List.copyOf(unchecked);
    findings = findings.stream().sorted(Finding.ORDER).toList();
    if (status == Status.CLEAN || status == Status.FINDINGS) {
      status = open(findings).isEmpty() ? Status.CLEAN : Status.FINDINGS;
    }
  }

  public ClusterId clusterId() {
    return new ClusterId(type, id, management, folder);
  }

  /** The findings that count: not waived, not cured, and not the symptom of a cured cause. */
  public List<Finding> open() {
    return open(findings);
  }

  /** The findings that are nobody's symptom. */
  public List<Finding> causes() {
    return findings.stream().filter(f -> f.causedBy() == null).toList();
  }

  public List<Finding> symptomsOf(Finding cause) {
    return findings.stream().filter(f -> cause.fingerprint().equals(f.causedBy())).toList();
  }

  public int count(Severity severity) {
    return (int) open().stream().filter(f -> f.severity() == severity).count();
  }

  public ClusterReport withFindings(List<Finding> changed) {
    return new ClusterReport(
        id, type, management, folder, uid, version, platform, readAt, status, unchecked, changed);
  }

  private static List<Finding> open(List<Finding> findings) {
    Set<String> cured =
        findings.stream()
            .filter(f -> f.waived() == null && !f.counts())
            .map(Finding::fingerprint)
            .collect(Collectors.toSet());
    return findings.stream().filter(f -> f.counts() && !cured.contains(f.causedBy())).toList();
  }
}
