package io.hcpreconciler.rules;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.PatchFiles;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.snapshot.Cluster;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses a problem's remedy: the first proposal that cures it and breaks nothing else. */
final class Prover {
  /** Each proof runs every rule again, so hundreds of them would grow with the square. */
  private static final int MOST_PROOFS = 20;

  private final List<Rule> rules;
  private final Thresholds thresholds;
  private final Cluster cluster;
  private final RulePass before;
  private int proofs;

  Prover(List<Rule> rules, Thresholds thresholds, Cluster cluster, RulePass before) {
    this.rules = rules;
    this.thresholds = thresholds;
    this.cluster = cluster;
    this.before = before;
  }

  Remedy remedy(Problem problem) {
    if (problem.proposals().stream().anyMatch(Proposal.Patches.class::isInstance)
        && ++proofs > MOST_PROOFS) {
      return Remedy.manual(
          "Cure the cluster's other findings, and run again",
          List.of(
              "No patch is offered: one run proves those of %d findings in a cluster."
                  .formatted(MOST_PROOFS)));
    }
    for (Proposal proposal : problem.proposals()) {
      Optional<Remedy> remedy =
          proposal instanceof Proposal.Patches patches
              ? prove(problem, patches)
              : Optional.of(((Proposal.Unprovable) proposal).remedy());
      if (remedy.isPresent()) {
        return remedy.get();
      }
    }
    return problem.manual();
  }

  private Optional<Remedy> prove(Problem problem, Proposal.Patches proposal) {
    return Projection.apply(proposal.steps(), cluster)
        .map(proposal.consequences())
        .flatMap(
            after ->
                risk(proposal.risk(), after, Optional.of(problem))
                    .map(
                        risk ->
                            Remedy.proven(
                                proposal.mode(),
                                proposal.summary(),
                                proposal.proof().apply(after),
                                risk,
                                named(problem, List.copyOf(proposal.steps())))));
  }

  /** A cure keeps the rule's advice, which says how to mend what lies behind the fault. */
  Optional<Remedy> prove(Problem problem, Cure.Plan plan) {
    List<Step> steps = Stage.stepsOf(plan.stages());
    return Projection.apply(
            steps.stream().flatMap(step -> step.asPatch().stream()).toList(), cluster)
        .map(plan.outcome().orElse(same -> same))
        .flatMap(after -> risk(plan.risk(), after, plan.outcome().map(any -> problem)))
        .map(
            risk ->
                Remedy.unproven(
                        Remedy.Mode.REVIEW,
                        plan.summary(),
                        risk,
                        plan.preconditions(),
                        problem.manual().instructions(),
                        named(problem, steps))
                    .withProof(plan.proof())
                    .inStages(plan.stages()));
  }

  /**
   * The risk, with the new warnings. Empty if something breaks, or the problem to end is still
   * there.
   */
  private Optional<String> risk(String known, Cluster projected, Optional<Problem> toEnd) {
    RulePass after = projected.equals(cluster) ? before : RulePass.of(rules, projected, thresholds);
    List<Problem> added =
        after.problems().entrySet().stream()
            .filter(e -> isNewOrWorse(e.getKey(), e.getValue()))
            .map(Map.Entry::getValue)
            .toList();
    // A rule that can no longer tell has not seen the problem go.
    if (toEnd
            .filter(each -> after.problems().containsKey(each.fingerprint(cluster.id())))
            .isPresent()
        || !before.unchecked().containsAll(after.unchecked())
        || added.stream().anyMatch(p -> p.severity() == Severity.ERROR)) {
      return Optional.empty();
    }
    return Optional.of(
        Stream.concat(
                Stream.of(known),
                added.stream()
                    .filter(p -> p.severity() == Severity.WARNING)
                    .map(p -> "Afterwards: " + p.message() + " (" + p.rule() + ")."))
            .filter(text -> !text.isEmpty())
            .collect(Collectors.joining(" ")));
  }

  private boolean isNewOrWorse(String fingerprint, Problem problem) {
    Problem earlier = before.problems().get(fingerprint);
    // A copy keeps an object's stale status, which a general rule reports once no other does.
    if (earlier == null && RuleInfo.matches("health", problem.rule())) {
      return before.problems().values().stream()
          .noneMatch(each -> each.subject().ref().equals(problem.subject().ref()));
    }
    // A copy has no kubelet to end an outage, which can only look older there.
    return earlier == null
        || (!problem.trouble().isOutage() && problem.severity().compareTo(earlier.severity()) < 0);
  }

  /** Numbers the files, so that a sorted listing is the order to apply them in. */
  private List<Step> named(Problem problem, List<Step> steps) {
    String stem =
        PatchFiles.stem(
            cluster.id(),
            problem.rule().substring(problem.rule().indexOf('/') + 1),
            problem.fingerprint(cluster.id()));
    return IntStream.range(0, steps.size())
        .mapToObj(
            i ->
                steps
                    .get(i)
                    .asPatch()
                    .<Step>map(patch -> patch.withFile(stem + "-%02d.json".formatted(i + 1)))
                    .orElse(steps.get(i)))
        .toList();
  }
}
