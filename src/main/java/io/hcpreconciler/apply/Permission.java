package io.hcpreconciler.apply;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.snapshot.ClusterId;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which remedies a person has let this run carry out. */
public sealed interface Permission permits Permission.Allowed, Permission.Unattended, Review {
  /** Equal for two runs only if one may resume the other. */
  String identity();

  /** For one cluster, in the ids and fingerprints that this run gives it. */
  default Permission on(ClusterReport planned) {
    return this;
  }

  /** Why a finding's steps may not be sent to the cluster with this UID. */
  Optional<Refusal> objection(ClusterId cluster, @Nullable String uid, Finding finding);

  /** The findings that a person expects to hear the outcome of, even if they have gone. */
  List<Finding> expected(ClusterId cluster);

  /** The cluster's part of this run's report, which must permit no more than this run was. */
  ClusterReport recordedIn(ClusterReport report);

  /**
   * A plan that a pipeline passes on unread. What needs its rule's own id, or lacks evidence, still
   * needs --allow.
   */
  record Unattended(Review plan, List<String> rules) implements Permission {
    @Override
    public String identity() {
      return plan.identity() + new TreeSet<>(rules);
    }

    @Override
    public Permission on(ClusterReport planned) {
      return new Unattended(plan.on(planned), rules);
    }

    @Override
    public Optional<Refusal> objection(ClusterId cluster, @Nullable String uid, Finding finding) {
      Optional<Refusal> refusal = plan.objection(cluster, uid, finding);
      return refusal.isEmpty()
              && (finding.needsItsOwnName()
                  || Objects.requireNonNull(finding.remedy()).lacksEvidence())
              && !finding.allowedBy(rules)
          ? Optional.of(
              Refusal.forAPerson(
                  "nobody has read this plan: pass --allow "
                      + finding.allowName()
                      + ", or apply a reviewed report"))
          : refusal;
    }

    @Override
    public List<Finding> expected(ClusterId cluster) {
      return plan.expected(cluster);
    }

    @Override
    public ClusterReport recordedIn(ClusterReport report) {
      return plan.recordedIn(report);
    }
  }

  /**
   * The {@code auto} remedies, and the {@code review} ones of these rules or families. A step that
   * has a flag of its own needs that flag, whatever the rule.
   */
  record Allowed(List<String> rules, Set<String> flags) implements Permission {
    @Override
    public String identity() {
      return Stream.concat(rules.stream(), flags.stream())
          .collect(Collectors.toCollection(TreeSet::new))
          .toString();
    }

    @Override
    public Optional<Refusal> objection(ClusterId cluster, @Nullable String uid, Finding finding) {
      Remedy remedy = Objects.requireNonNull(finding.remedy());
      Optional<String> missing =
          remedy.flags().stream().filter(flag -> !flags.contains(flag)).findFirst();
      if (missing.isPresent()) {
        return missing.map(
            flag ->
                Refusal.forAPerson(
                    "it needs review: pass " + flag + ", or apply a reviewed report"));
      }
      return !remedy.needsAllow() || finding.allowedBy(rules)
          ? Optional.empty()
          : Optional.of(
              Refusal.blocked(
                  "it needs review: pass --allow "
                      + finding.allowName()
                      + ", or apply a reviewed report"));
    }

    @Override
    public List<Finding> expected(ClusterId cluster) {
      return List.of();
    }

    @Override
    public ClusterReport recordedIn(ClusterReport report) {
      return report;
    }
  }
}
