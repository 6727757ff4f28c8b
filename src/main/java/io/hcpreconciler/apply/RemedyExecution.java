package io.hcpreconciler.apply;

import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.apply.verify.Hold;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import java.util.List;

/** Takes one attempt from wherever the journal has it to its ending. */
final class RemedyExecution {
  private final ClusterSession session;
  private final ApplyContext context;
  private final AttemptProgress progress;
  private final RemedyAttempt.Intake intake;
  private final Verification verification;

  /**
   * @param isCanary whether its remedy has yet to cure anything in this run
   */
  RemedyExecution(ClusterSession session, RemedyAttempt attempt, boolean isCanary) {
    this.session = session;
    this.context = session.context();
    this.intake = attempt.intake();
    this.progress = new AttemptProgress(session, attempt.id(), intake);
    this.verification =
        new Verification(progress, Hold.of(context.rails(), isCanary, intake.oldRun()));
  }

  /**
   * Counts the attempt on the Lease, and carries it out. {@link Refused} means that nothing was
   * written.
   */
  RemedyAttempt.Ending begin(Admission admitted) throws Refused {
    try {
      session.lease().record(admitted.attempts(), intake.clusterUid());
    } catch (Refused e) {
      context.end(progress.attempt(), e.refusal().outcome(), e.reason());
      throw e;
    }
    try {
      return sendAndFinish(admitted);
    } catch (Refused e) {
      if (!progress.attempt().hasWritten()) {
        throw e;
      }
      return RemedyAttempt.Ending.of(Remedy.Outcome.FAILED, e.reason());
    }
  }

  private RemedyAttempt.Ending sendAndFinish(Admission admitted) throws Refused {
    try {
      new Stages(progress).begin(admitted);
    } catch (Refused e) {
      return interrupted(e);
    }
    return finish(true);
  }

  /**
   * Goes on after a write, or after a crash. If the cluster cannot be read, the attempt stays open.
   *
   * @param mayGoOn whether this run may send the steps that are left
   */
  RemedyAttempt.Ending finish(boolean mayGoOn) throws Refused {
    if (!progress.attempt().sent(Change.Purpose.ROLLBACK).isEmpty()) {
      return end(verification.rollBack("it left things worse than before"));
    }
    try {
      if (mayGoOn && progress.isRecent()) {
        new Stages(progress).sendRest();
        new FollowUps(progress).send();
      }
    } catch (Refused e) {
      return interrupted(e);
    }
    return end(verification.verdict());
  }

  /** Whether it stopped short of steps that belong to it, so lately that a run should finish it. */
  boolean isHalfway() {
    return progress.isRecent()
        && !progress.sent().isEmpty()
        && progress.unsent().stream()
            .anyMatch(each -> !each.standsAlone() || intake.finding().cure().isPresent())
        && progress.attempt().sent(Change.Purpose.ROLLBACK).isEmpty();
  }

  private RemedyAttempt.Ending interrupted(Refused refused) throws Refused {
    RemedyAttempt now = progress.attempt();
    if (now.changes().stream().anyMatch(change -> change.state() == Change.State.INTENDED)) {
      throw new Refused(
          Refusal.failed(refused.reason() + "; the next run asks the cluster whether it happened"));
    } else if (!now.hasWritten()) {
      session.giveBack(intake);
      context.end(now, refused.refusal().outcome(), refused.reason());
      throw refused;
    } else if (refused.refusal().isFailure()) {
      // It may never be begun again, so the attempt stays open.
      throw new Refused(
          Refusal.failed(refused.reason() + "; the next run verifies the change, and goes on"));
    }
    RemedyAttempt.Ending ending = verification.verdict();
    return end(
        ending.outcome() == Remedy.Outcome.CURED
            ? ending
            : new RemedyAttempt.Ending(
                ending.outcome(),
                refused.reason() + "; " + ending.reason(),
                ending.givenUp(),
                List.of()));
  }

  private RemedyAttempt.Ending end(RemedyAttempt.Ending ending) {
    boolean cured = ending.outcome() == Remedy.Outcome.CURED;
    boolean lastAttempt =
        ending.givenUp()
            || intake.attempts().size() >= context.rails().maxAttempts()
            || progress.sent().stream().map(Action::of).anyMatch(Action::makesMachines);
    RemedyAttempt.Ending told =
        !cured && lastAttempt
            ? new RemedyAttempt.Ending(
                ending.outcome(),
                "that was the last attempt, so this needs a person: " + ending.reason(),
                true,
                List.of())
            : ending;
    if (session.latest().filter(ClusterSession.Look::isBeingDeleted).isEmpty()) {
      session
          .events()
          .leave(
              progress.attempt(),
              cured
                  ? "Cured"
                  : ending.outcome() == Remedy.Outcome.ROLLED_BACK ? "RolledBack" : "NotCured",
              cured,
              Step.describe(progress.sent()) + ": " + told.reason());
    }
    context.journal().end(progress.id(), context.run(), told);
    session.note(told.outcome().kebab() + ": " + told.reason());
    return told;
  }
}
