package io.hcpreconciler.finding;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.ClusterRef;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.KebabCase;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One cluster's part of the report.
 *
 * @param hub the name of its management cluster
 * @param labels its HostedCluster's
 * @param timeline what led up to its trouble; null if it has none
 */
public record ClusterReport(
    String id,
    ClusterId.Type type,
    @Nullable String management,
    @Nullable String hub,
    @Nullable String folder,
    @Nullable String uid,
    @Nullable String version,
    @Nullable String platform,
    Map<String, String> labels,
    Instant readAt,
    Status status,
    Health health,
    List<Unchecked> unchecked,
    List<Finding> findings,
    @Nullable List<Happening> timeline) {

  private static final Pattern FINGERPRINT = Pattern.compile("\\b[0-9a-f]{12}\\b");

  /** The verdict on a whole cluster. */
  public enum Status implements KebabCase {
    CLEAN,
    FINDINGS,
    INCOMPLETE,
    SKIPPED
  }

  /** Where a finding stands at the end of a run. Only an open one counts. */
  public enum State implements KebabCase {
    OPEN,
    CURED,
    WAIVED
  }

  /** Puts the findings in order, and makes "clean" and "findings" agree with them. */
  public ClusterReport {
    // Earlier releases stored neither.
    health = health == null ? Health.UNKNOWN : health;
    labels =
        labels == null || labels.isEmpty()
            ? Map.of()
            : Collections.unmodifiableMap(new TreeMap<>(labels));
    unchecked = List.copyOf(unchecked);
    findings = findings.stream().sorted(Finding.ORDER).toList();
    if (status == Status.CLEAN || status == Status.FINDINGS) {
      status = open(findings).isEmpty() ? Status.CLEAN : Status.FINDINGS;
    }
  }

  public ClusterId clusterId() {
    return new ClusterId(type, id, management, folder);
  }

  public ClusterRef ref() {
    return new ClusterRef(id, hub);
  }

  /**
   * The same under another key of its hub.
   *
   * @param fingerprints new ones by old, which also change in links and in the names of files
   */
  public ClusterReport movedTo(String key, Map<String, String> fingerprints) {
    ObjectNode json = Json.mapper().valueToTree(this);
    String text =
        FINGERPRINT
            .matcher(Json.mapper().writeValueAsString(json.put("management", key)))
            .replaceAll(found -> fingerprints.getOrDefault(found.group(), found.group()));
    return Json.mapper().readValue(text, ClusterReport.class);
  }

  /**
   * A symptom has no remedy of its own. {@code apply} lists one under a cured cause only if it was
   * seen working too.
   */
  public State stateOf(Finding finding) {
    return stateOf(finding, findings);
  }

  /** The findings that count. */
  public List<Finding> open() {
    return open(findings);
  }

  /** The findings that are nobody's symptom. */
  public List<Finding> causes() {
    return findings.stream().filter(f -> f.causedBy() == null).toList();
  }

  /** Its cause, or itself if it is nobody's symptom. */
  public Finding rootOf(Finding finding) {
    return findings.stream()
        .filter(f -> f.fingerprint().equals(finding.causedBy()))
        .findFirst()
        .orElse(finding);
  }

  public List<Finding> symptomsOf(Finding cause) {
    return findings.stream().filter(f -> cause.fingerprint().equals(f.causedBy())).toList();
  }

  /** The other causes that may be connected with this one. */
  public List<Finding> relatedTo(Finding cause) {
    return findings.stream().filter(f -> cause.relatedTo().contains(f.fingerprint())).toList();
  }

  /** Why a rule could not check the cluster, if a read failed. */
  public Optional<String> cannotCheck(String rule) {
    return unchecked.stream()
        .filter(each -> status == Status.INCOMPLETE && each.rule().equals(rule))
        .map(Unchecked::reason)
        .findFirst();
  }

  public int count(Severity severity) {
    return (int) open().stream().filter(f -> f.severity() == severity).count();
  }

  public ClusterReport withFindings(List<Finding> changed) {
    return with(status, health, unchecked, changed, timeline);
  }

  public ClusterReport withHealth(Health changed) {
    return with(status, changed, unchecked, findings, timeline);
  }

  public ClusterReport withTimeline(@Nullable List<Happening> lines) {
    return with(status, health, unchecked, findings, lines);
  }

  /** With this one, in place of any that has its fingerprint. */
  public ClusterReport withFinding(Finding added) {
    Stream<Finding> others =
        findings.stream().filter(f -> !f.fingerprint().equals(added.fingerprint()));
    return withFindings(Stream.concat(others, Stream.of(added)).toList());
  }

  /** With a health that is at best unknown. */
  public ClusterReport inDoubt() {
    return health.isBroken() ? this : withHealth(Health.UNKNOWN);
  }

  /**
   * For a hosted cluster whose control plane may be another's. Only the steps for its own
   * HostedCluster and NodePools stay, since all others rest on what that control plane shows.
   */
  public ClusterReport withoutControlPlane(String why) {
    Remedy instead =
        Remedy.manual(
            "Find out whose control plane this is", List.of("No change is offered. " + why + "."));
    Predicate<Step> isOwn =
        step -> Kind.HOSTED_CLUSTER.is(step.object()) || Kind.NODE_POOL.is(step.object());
    return inDoubt()
        .withFindings(
            findings.stream()
                .map(f -> f.steps().stream().allMatch(isOwn) ? f : f.withRemedy(instead))
                .toList());
  }

  /** With only these rules as having failed to check it. */
  public ClusterReport withUnchecked(List<Unchecked> all) {
    Status changed =
        status == Status.SKIPPED ? status : all.isEmpty() ? Status.CLEAN : Status.INCOMPLETE;
    return with(changed, health, all, findings, timeline);
  }

  /** With one more rule that failed to check it. */
  public ClusterReport incomplete(Unchecked rule) {
    List<Unchecked> all =
        Stream.concat(unchecked.stream(), Stream.of(rule))
            .distinct()
            .sorted(Comparator.comparing(Unchecked::rule))
            .toList();
    return with(Status.INCOMPLETE, health, all, findings, timeline);
  }

  private ClusterReport with(
      Status status,
      Health health,
      List<Unchecked> unchecked,
      List<Finding> findings,
      @Nullable List<Happening> timeline) {
    return new ClusterReport(
        id,
        type,
        management,
        hub,
        folder,
        uid,
        version,
        platform,
        labels,
        readAt,
        status,
        health,
        unchecked,
        findings,
        timeline);
  }

  private static List<Finding> open(List<Finding> findings) {
    return findings.stream().filter(f -> stateOf(f, findings) == State.OPEN).toList();
  }

  private static State stateOf(Finding finding, List<Finding> findings) {
    if (finding.waived() != null) {
      return State.WAIVED;
    }
    boolean cured =
        isCured(finding)
            || (finding.causedBy() != null
                && findings.stream()
                    .anyMatch(f -> isCured(f) && f.fingerprint().equals(finding.causedBy())));
    return cured ? State.CURED : State.OPEN;
  }

  private static boolean isCured(Finding finding) {
    Remedy remedy = finding.remedy();
    return finding.waived() == null && remedy != null && remedy.outcome() == Remedy.Outcome.CURED;
  }
}
