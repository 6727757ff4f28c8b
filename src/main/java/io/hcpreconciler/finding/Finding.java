package io.hcpreconciler.finding;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.support.Location;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with one object.
 *
 * @param nodes for a finding about placement, every node's part in it
 * @param causedBy the fingerprint of the root cause; a symptom has no remedy of its own
 * @param relatedTo the fingerprints of other root causes that may be connected
 * @param fault the id of the known fault that it matches
 * @param since when it began, by the cluster's own timestamps
 * @param outage whether it, or one of its symptoms, is what makes the cluster down
 * @param waived the waiver's reason; a waived finding counts nowhere
 * @param shared what makes it part of an {@link Incident}, if another cluster has the same
 */
public record Finding(
    String fingerprint,
    String rule,
    Severity severity,
    ObjectRef object,
    @Nullable Location source,
    String message,
    List<String> evidence,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<NodeFit> nodes,
    @Nullable String causedBy,
    @Nullable String waived,
    @Nullable Remedy remedy,
    @Nullable SharedCause shared,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> relatedTo,
    @Nullable String fault,
    @Nullable Instant since,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean outage) {

  /** The rules that had a patch in the first release. Nothing is ever added. */
  private static final Set<String> FAMILY_MAY_ALLOW =
      Set.of(
          "placement/router-pinned",
          "placement/router-unschedulable",
          "publishing/service-missing",
          "publishing/unsupported-strategy",
          "topology/machine-zone-unsupported",
          "topology/too-few-workers");

  /** Worst first, and otherwise in an order that does not change between runs. */
  public static final Comparator<Finding> ORDER =
      Comparator.comparing((Finding f) -> f.waived != null)
          .thenComparing(f -> f.causedBy != null)
          .thenComparing(Finding::severity)
          .thenComparing(Finding::rule)
          .thenComparing(f -> f.object.display())
          .thenComparing(Finding::message);

  public Finding {
    evidence = evidence == null ? List.of() : List.copyOf(evidence);
    nodes = nodes == null ? List.of() : List.copyOf(nodes);
    relatedTo = relatedTo == null ? List.of() : List.copyOf(relatedTo);
  }

  /** One of which no rule has said more. */
  public Finding(
      String fingerprint,
      String rule,
      Severity severity,
      ObjectRef object,
      @Nullable Location source,
      String message,
      List<String> evidence,
      List<NodeFit> nodes,
      @Nullable String causedBy,
      @Nullable String waived,
      @Nullable Remedy remedy,
      @Nullable SharedCause shared) {
    this(
        fingerprint,
        rule,
        severity,
        object,
        source,
        message,
        evidence,
        nodes,
        causedBy,
        waived,
        remedy,
        shared,
        List.of(),
        null,
        null,
        false);
  }

  /**
   * Whether only {@link #allowName} allows its remedy. A family, or a plan that nobody has read,
   * covers no more than it did in the first release.
   */
  public boolean needsItsOwnName() {
    return remedy != null
        && remedy.mode() == Remedy.Mode.REVIEW
        && (remedy.cure() != null
            || (!FAMILY_MAY_ALLOW.contains(rule)
                && remedy.steps().stream()
                    .anyMatch(step -> step.flag().isEmpty() && !(step instanceof Step.Evict))));
  }

  public Optional<CureName> cure() {
    return Optional.ofNullable(remedy).map(Remedy::cure);
  }

  /** What to put after {@code --allow}: its cure's name, or else its rule's id. */
  public String allowName() {
    return cure().map(CureName::kebab).orElse(rule);
  }

  /** Whether one of these values of {@code --allow} covers its remedy. */
  public boolean allowedBy(List<String> idsOrFamilies) {
    return needsItsOwnName()
        ? idsOrFamilies.contains(allowName())
        : idsOrFamilies.stream().anyMatch(each -> RuleInfo.matches(each, rule));
  }

  /**
   * The objects whose attempts its remedy counts against. A named cure can write to others than the
   * one that the finding is about.
   */
  public List<ObjectRef> treated() {
    return remedy == null || remedy.cure() == null
        ? List.of(object)
        : Stream.concat(
                remedy.patches().stream().map(Step::object),
                remedy.stages().stream().flatMap(stage -> stage.until().stream()).map(Goal::object))
            .distinct()
            .toList();
  }

  public List<Step> steps() {
    return remedy == null ? List.of() : remedy.steps();
  }

  /** Whether both would send the same requests. A patch's file and owner do not matter. */
  public boolean hasStepsOf(Finding other) {
    return requests().equals(other.requests()) && cure().equals(other.cure());
  }

  private List<Step> requests() {
    return steps().stream()
        .map(
            step ->
                step.asPatch()
                    .<Step>map(each -> new Step.Patch(each.object(), "", each.patch()))
                    .orElse(step))
        .toList();
  }

  /** With a line on how it began, after the first of its evidence, which proves the cause. */
  public Finding withOnset(String line) {
    List<String> lines = new ArrayList<>(evidence);
    if (!lines.contains(line)) {
      lines.add(Math.min(1, lines.size()), line);
    }
    return new Finding(
        fingerprint,
        rule,
        severity,
        object,
        source,
        message,
        lines,
        nodes,
        causedBy,
        waived,
        remedy,
        shared,
        relatedTo,
        fault,
        since,
        outage);
  }

  public Finding withRemedy(@Nullable Remedy changed) {
    return new Finding(
        fingerprint,
        rule,
        severity,
        object,
        source,
        message,
        evidence,
        nodes,
        causedBy,
        waived,
        changed,
        shared,
        relatedTo,
        fault,
        since,
        outage);
  }
}
