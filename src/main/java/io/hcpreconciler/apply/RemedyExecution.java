package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.Attempts;
import io.hcpreconciler.apply.rails.Gate;
import io.hcpreconciler.apply.verify.Readiness;
import io.hcpreconciler.apply.verify.ReadinessPoll;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.support.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Takes one treatment from wherever the journal has it to its ending. */
final class RemedyExecution {
  /** After this, how a cluster fares says nothing about our patch. */
  private static final Duration FORGOTTEN_AFTER = Duration.ofHours(1);

  private final ClusterSession session;
  private final ApplyContext context;
  private final long id;
  private final RemedyAttempt.Intake intake;
  private final Finding finding;
  private final Duration timeout;

  RemedyExecution(ClusterSession session, RemedyAttempt treatment) {
    this.session = session;
    this.context = session.context();
    this.id = treatment.id();
    this.intake = treatment.intake();
    this.finding = intake.finding();
    this.timeout = context.rails().timeoutFor(intake.remedy());
  }

  /** Carries out steps that have just passed the gate and their dry runs. */
  RemedyAttempt.Ending begin(List<Change.Write> rehearsed, Cluster seen) throws Refused {
    try {
      for (Change.Write write : rehearsed) {
        if (lowers(write.step(), seen)) {
          break;
        }
        send(write);
      }
    } catch (Refused e) {
      return interrupted(e);
    }
    return finish(true);
  }

  /**
   * Goes on after a write, or after a crash. If the cluster cannot be read, the treatment stays
   * open.
   *
   * @param mayGoOn whether this run may send the steps that are left
   */
  RemedyAttempt.Ending finish(boolean mayGoOn) throws Refused {
    if (!treatment().sent(Change.Purpose.ROLLBACK).isEmpty()) {
      return end(rollBack("it left fewer replicas ready than before"));
    }
    try {
      for (Step step : mayGoOn && isRecent() ? unsent() : List.<Step>of()) {
        sendIfStillDue(step);
      }
    } catch (Refused e) {
      return interrupted(e);
    }
    return end(verify());
  }

  /** Whether it stopped between two patches, so lately that a run which may should finish it. */
  boolean isHalfway() {
    return isRecent()
        && !sent().isEmpty()
        && unsent().stream().anyMatch(Step.Patch.class::isInstance)
        && treatment().sent(Change.Purpose.ROLLBACK).isEmpty();
  }

  /** A pod that has recovered or gone meanwhile is no reason to leave the others stuck. */
  private void send(Change.Write write) throws Refused {
    try {
      session.writer().carryOut(treatment(), Change.Purpose.REMEDY, write);
    } catch (Refused e) {
      if (write.step() instanceof Step.Patch
          || e.refusal().outcome() != Remedy.Outcome.STALE
          || !treatment().hasWritten()) {
        throw e;
      }
    }
  }

  private void sendIfStillDue(Step step) throws Refused {
    if (step instanceof Step.Patch && lowers(step, session.latest().orElseThrow().cluster())) {
      List<ObjectRef> raised = sent().stream().map(Step::object).toList();
      List<Readiness> nodes = session.watch().until(raised, deadline(), Duration.ZERO);
      if (!ReadinessPoll.allWell(nodes)) {
        throw new Refused(
            Refusal.blocked(
                "the new Nodes did not become Ready within " + Durations.format(timeout)));
      }
    }
    ClusterSession.Look look = session.examine();
    Refused.throwIf(handsOff(look));
    // A move is proposed anew with each Machine that it adds, so only its finding can be confirmed.
    boolean due =
        look.finding(finding.fingerprint())
            .filter(now -> step instanceof Step.Patch || Steps.of(now).contains(step))
            .isPresent();
    if (due) {
      send(session.writer().rehearse(step, look.cluster()));
    }
  }

  private RemedyAttempt.Ending interrupted(Refused setback) throws Refused {
    RemedyAttempt now = treatment();
    if (now.changes().stream().anyMatch(change -> change.state() == Change.State.INTENDED)) {
      throw new Refused(
          Refusal.failed(setback.reason() + "; the next run asks the cluster whether it happened"));
    } else if (!now.hasWritten()) {
      session.giveBack(intake);
      context
          .journal()
          .end(
              id,
              context.run(),
              RemedyAttempt.Ending.of(setback.refusal().outcome(), setback.reason()));
      throw setback;
    } else if (setback.refusal().outcome() == Remedy.Outcome.FAILED) {
      if (Steps.addMachines(unsent())) {
        throw setback; // A move is never begun again, so the next run must be able to finish it.
      }
      return end(RemedyAttempt.Ending.of(Remedy.Outcome.FAILED, setback.reason()));
    }
    RemedyAttempt.Ending ending = verify();
    return end(
        ending.outcome() == Remedy.Outcome.CURED
            ? ending
            : RemedyAttempt.Ending.of(ending.outcome(), setback.reason() + "; " + ending.reason()));
  }

  private RemedyAttempt.Ending verify() throws Refused {
    Instant deadline = deadline();
    List<Readiness> readiness;
    try {
      readiness =
          session
              .watch()
              .until(
                  Readiness.watched(finding, intake.symptoms()),
                  deadline,
                  context.rails().settle());
    } catch (Refused e) {
      if (isRecent()) {
        throw new Refused(Refusal.failed(e.reason() + "; the next run verifies the change"));
      }
      return RemedyAttempt.Ending.of(Remedy.Outcome.NOT_CURED, "never verified: " + e.reason());
    }
    String state = Readiness.describe(readiness);
    if (!ReadinessPoll.allWell(readiness)) {
      boolean worse =
          readiness.stream()
              .anyMatch(
                  now ->
                      now.ready()
                          < intake.readyBefore().getOrDefault(Attempts.key(now.object()), 0));
      String late = "after " + Durations.format(timeout) + ", " + state;
      return worse && isRecent() && !treatment().standingPatches().isEmpty()
          ? rollBack(late + ", which is fewer than before")
          : RemedyAttempt.Ending.of(Remedy.Outcome.NOT_CURED, late + leftToDo());
    }
    List<String> lingering = session.watch().lingering(intake.symptoms(), deadline);
    return session.examine().finding(finding.fingerprint()).isPresent()
        ? RemedyAttempt.Ending.of(
            Remedy.Outcome.NOT_CURED, state + ", but the rules still find the fault" + leftToDo())
        : new RemedyAttempt.Ending(Remedy.Outcome.CURED, state, false, lingering);
  }

  private RemedyAttempt.Ending rollBack(String why) throws Refused {
    Reversal reversal = new Reversal(session, treatment().standingPatches());
    try {
      Refused.throwIf(handsOff(session.examine()));
      reversal.carryOut(treatment(), Change.Purpose.ROLLBACK, reversal.rehearse());
      return RemedyAttempt.Ending.of(Remedy.Outcome.ROLLED_BACK, why);
    } catch (Refused e) {
      if (e.refusal().outcome() == Remedy.Outcome.FAILED && isRecent()) {
        throw new Refused(Refusal.failed(why + "; " + e.reason() + "; the next run rolls it back"));
      }
      return RemedyAttempt.Ending.of(
          Remedy.Outcome.NOT_CURED,
          why
              + "; not rolled back: "
              + e.reason()
              + "; to do it by hand: "
              + String.join("; ", reversal.byHand()));
    }
  }

  private RemedyAttempt.Ending end(RemedyAttempt.Ending ending) {
    boolean cured = ending.outcome() == Remedy.Outcome.CURED;
    boolean lastAttempt =
        intake.attempts().size() >= context.rails().maxAttempts() || Steps.addMachines(sent());
    RemedyAttempt.Ending told =
        !cured && lastAttempt
            ? new RemedyAttempt.Ending(
                ending.outcome(),
                "that was the last attempt, so this needs a person: " + ending.reason(),
                true,
                List.of())
            : ending;
    session
        .events()
        .leave(
            treatment(),
            cured
                ? "Cured"
                : ending.outcome() == Remedy.Outcome.ROLLED_BACK ? "RolledBack" : "NotCured",
            cured,
            Steps.describe(sent()) + ": " + told.reason());
    context.journal().end(id, context.run(), told);
    session.note(told.outcome().kebab() + ": " + told.reason());
    return told;
  }

  private Optional<Refusal> handsOff(ClusterSession.Look look) {
    if (!look.cluster().uid().equals(intake.clusterUid())) {
      return Optional.of(Refusal.stale("it is no longer the same cluster"));
    }
    // A pod that is being deleted by now is passed over, and is no reason to stop.
    return new Gate(context.rails(), look.cluster())
        .handsOff(
            finding.object(),
            intake.remedy().steps().stream().filter(Step.Patch.class::isInstance).toList());
  }

  private String leftToDo() {
    List<String> commands =
        unsent().stream()
            .filter(Step.Patch.class::isInstance)
            .map(step -> Steps.byHand((Step.Patch) step))
            .toList();
    return commands.isEmpty()
        ? ""
        : "; left to do by hand, once the new Nodes are Ready: " + String.join("; ", commands);
  }

  private static boolean lowers(Step step, Cluster cluster) {
    return cluster.find(step.object()).filter(target -> Steps.lowers(step, target)).isPresent();
  }

  private Instant deadline() {
    return treatment().sent(Change.Purpose.REMEDY).stream()
        .map(change -> change.intent().at())
        .max(Comparator.naturalOrder())
        .orElse(intake.startedAt())
        .plus(timeout);
  }

  private boolean isRecent() {
    return context.now().isBefore(deadline().plus(FORGOTTEN_AFTER));
  }

  private List<Step> sent() {
    return treatment().sent(Change.Purpose.REMEDY).stream().map(Change::step).toList();
  }

  private List<Step> unsent() {
    List<Step> sent = sent();
    return intake.remedy().steps().stream().filter(step -> !sent.contains(step)).toList();
  }

  private RemedyAttempt treatment() {
    return context.journal().attempt(id);
  }
}
