package io.hcpreconciler.apply;

import com.google.common.collect.Comparators;
import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.apply.rails.Attempts;
import io.hcpreconciler.apply.verify.Canary;
import io.hcpreconciler.apply.verify.Goals;
import io.hcpreconciler.apply.verify.Pauses;
import io.hcpreconciler.apply.verify.Readiness;
import io.hcpreconciler.apply.verify.ReadinessPoll;
import io.hcpreconciler.finding.CureEvidence;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.support.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Watches what came of a remedy's writes, and rolls back a patch that made things worse. */
record Verification(AttemptProgress progress, Duration hold) {

  /** If the cluster cannot be read, this throws, and the attempt stays open. */
  RemedyAttempt.Ending verdict() throws Refused {
    RemedyAttempt.Intake intake = progress.intake();
    Duration steady =
        intake.canaries().isEmpty() ? hold : Comparators.max(hold, Canary.FIVE_PERIODS);
    List<Readiness> readiness;
    try {
      readiness = session().poll().until(Goals.of(intake), progress.deadline(), steady);
    } catch (Refused e) {
      return unverified(e);
    }
    if (!ReadinessPoll.allWell(readiness)) {
      return shortfall(readiness);
    }
    List<String> lingering =
        readiness.isEmpty()
            ? List.of()
            : session().poll().lingering(intake.symptoms(), progress.deadline());
    try {
      return byTheRules(readiness, lingering);
    } catch (Refused e) {
      return unverified(e);
    }
  }

  private RemedyAttempt.Ending shortfall(List<Readiness> readiness) throws Refused {
    RemedyAttempt.Intake intake = progress.intake();
    String state = Readiness.describe(readiness);
    String late = "after " + Durations.format(progress.timeout()) + ", " + state;
    boolean canRollBack = progress.isRecent() && !progress.attempt().standingPatches().isEmpty();
    if (canRollBack
        && readiness.stream()
            .anyMatch(now -> !now.well() && intake.canaries().contains(now.goal()))) {
      // The next attempt would take ingress down again, whichever run made it.
      List<Instant> all = Collections.nCopies(context().rails().maxAttempts(), intake.startedAt());
      RemedyAttempt.Ending ending =
          rollBack("the canary passed before the patch, and does not now: " + state);
      session()
          .lease()
          .record(
              session().attempts(intake.clusterUid()).with(intake.finding(), all),
              intake.clusterUid());
      return new RemedyAttempt.Ending(ending.outcome(), ending.reason(), true, List.of());
    }
    boolean isWorse =
        readiness.stream()
            .filter(now -> now.goal().condition() == null)
            .anyMatch(
                now ->
                    now.ready()
                        < intake.readyBefore().getOrDefault(Attempts.key(now.goal().object()), 0));
    return isWorse && canRollBack
        ? rollBack(late + ", which is fewer than before")
        : RemedyAttempt.Ending.of(Remedy.Outcome.NOT_CURED, late + leftToDo());
  }

  /** What a named cure replaces was often Ready before, and conditions take a while to follow. */
  private RemedyAttempt.Ending byTheRules(List<Readiness> readiness, List<String> lingering)
      throws Refused {
    String state =
        readiness.isEmpty()
            ? "it did " + Step.describe(progress.sent())
            : Readiness.describe(readiness);
    boolean waits = progress.finding().cure().isPresent() && !readiness.isEmpty();
    Pauses pauses = Pauses.betweenSnapshots();
    while (true) {
      ClusterSession.Look look = session().examine(progress.finding());
      if (look.isBeingDeleted()) {
        return RemedyAttempt.Ending.of(Remedy.Outcome.STALE, "the cluster has been deleted since");
      }
      Optional<String> doubt = doubt(look);
      if (doubt.isEmpty()) {
        session().cures().put(progress.id(), readiness);
        return new RemedyAttempt.Ending(Remedy.Outcome.CURED, state, false, lingering);
      } else if (!waits || !context().now().isBefore(progress.deadline())) {
        return RemedyAttempt.Ending.of(
            Remedy.Outcome.NOT_CURED, state + ", but " + doubt.get() + leftToDo());
      }
      context().pause(pauses.next());
    }
  }

  private Optional<String> doubt(ClusterSession.Look look) {
    Finding finding = progress.finding();
    if (look.finding(finding.fingerprint()).isPresent()) {
      return Optional.of("the rules still find the fault");
    } else if (finding.cure().isEmpty()
        || context()
            .rulebook()
            .declarationOf(finding.rule())
            .filter(RuleDeclaration::isAboutHealth)
            .isEmpty()) {
      return Optional.empty();
    }
    return new CureEvidence(look.cluster(), look.report(), finding)
        .shortfalls(Set.of()).keySet().stream()
            .findFirst()
            .map(object -> object.display() + " was not seen working");
  }

  /** The attempt stays open for as long as a later look could tell. */
  private RemedyAttempt.Ending unverified(Refused unseen) throws Refused {
    if (progress.isRecent()) {
      throw new Refused(Refusal.failed(unseen.reason() + "; the next run verifies the change"));
    }
    return RemedyAttempt.Ending.of(Remedy.Outcome.NOT_CURED, "never verified: " + unseen.reason());
  }

  RemedyAttempt.Ending rollBack(String why) throws Refused {
    Reversal reversal = new Reversal(session(), progress.attempt());
    try {
      progress.lookBeforeWriting();
      reversal.carryOut(Change.Purpose.ROLLBACK, reversal.rehearse());
      return RemedyAttempt.Ending.of(Remedy.Outcome.ROLLED_BACK, why);
    } catch (Refused e) {
      if (e.refusal().isFailure() && progress.isRecent()) {
        throw new Refused(Refusal.failed(why + "; " + e.reason() + "; the next run rolls it back"));
      }
      return RemedyAttempt.Ending.of(
          Remedy.Outcome.NOT_CURED,
          "%s; not rolled back: %s; to do it by hand: %s"
              .formatted(why, e.reason(), String.join("; ", reversal.byHand())));
    }
  }

  private String leftToDo() {
    List<Action> left = progress.unsent().stream().filter(each -> !each.standsAlone()).toList();
    return left.isEmpty()
        ? ""
        : "; left to do by hand"
            + (left.stream().anyMatch(Action::makesMachines)
                ? ", once the new Nodes are Ready: "
                : ": ")
            + left.stream().map(Action::byHand).collect(Collectors.joining("; "));
  }

  private ClusterSession session() {
    return progress.session();
  }

  private ApplyContext context() {
    return session().context();
  }
}
