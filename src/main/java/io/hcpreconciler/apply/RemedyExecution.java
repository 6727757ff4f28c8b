package io.hcpreconciler.apply;

import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.apply.rails.Attempts;
import io.hcpreconciler.apply.rails.Gate;
import io.hcpreconciler.apply.verify.Hold;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Takes one attempt from wherever the journal has it to its ending. */
final class RemedyExecution {
  /** After this, how a cluster fares says nothing about our patch. */
  private static final Duration FORGOTTEN_AFTER = Duration.ofHours(1);

  /** Of the moment that the watched object is well. */
  private static final Duration FOLLOW_UP_WITHIN = Duration.ofSeconds(30);

  private static final Duration BETWEEN_FOLLOW_UPS = Duration.ofSeconds(2);

  private final ClusterSession session;
  private final ApplyContext context;
  private final long id;
  private final RemedyAttempt.Intake intake;
  private final Finding finding;
  private final Duration timeout;
  private final Duration hold;

  /**
   * @param isCanary whether its rule's remedy has yet to cure anything in this run
   */
  RemedyExecution(ClusterSession session, RemedyAttempt attempt, boolean isCanary) {
    this.session = session;
    this.context = session.context();
    this.id = attempt.id();
    this.intake = attempt.intake();
    this.finding = intake.finding();
    this.hold = Hold.of(context.rails(), isCanary, intake.oldRun());
    this.timeout =
        Objects.requireNonNullElse(
            context.rails().verifyTimeout(),
            Collections.max(Action.of(finding).stream().map(Action::patience).toList()));
  }

  /**
   * Counts the attempt on the Lease, and carries it out. {@link Refused} means that nothing was
   * written.
   */
  RemedyAttempt.Ending begin(Admission admitted) throws Refused {
    try {
      session.lease().record(admitted.attempts(), intake.clusterUid());
    } catch (Refused e) {
      context.end(attempt(), e.refusal().outcome(), e.reason());
      throw e;
    }
    try {
      return sendAndFinish(admitted);
    } catch (Refused e) {
      if (!attempt().hasWritten()) {
        throw e;
      }
      return RemedyAttempt.Ending.of(Remedy.Outcome.FAILED, e.reason());
    }
  }

  private RemedyAttempt.Ending sendAndFinish(Admission admitted) throws Refused {
    try {
      for (Change.Write write : admitted.rehearsed()) {
        if (lowers(Action.of(write.step()), admitted.look().cluster())) {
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
   * Goes on after a write, or after a crash. If the cluster cannot be read, the attempt stays open.
   *
   * @param mayGoOn whether this run may send the steps that are left
   */
  RemedyAttempt.Ending finish(boolean mayGoOn) throws Refused {
    if (!attempt().sent(Change.Purpose.ROLLBACK).isEmpty()) {
      return end(rollBack("it left fewer replicas ready than before"));
    }
    try {
      for (Action action : mayGoOn && isRecent() ? unsent() : List.<Action>of()) {
        sendIfStillDue(action);
      }
      if (mayGoOn && isRecent()) {
        followUp();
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
        && !unsent().stream().allMatch(Action::standsAlone)
        && attempt().sent(Change.Purpose.ROLLBACK).isEmpty();
  }

  /** A pod that has recovered or gone meanwhile is no reason to leave the others stuck. */
  private void send(Change.Write write) throws Refused {
    try {
      session.writer().carryOut(attempt(), Change.Purpose.REMEDY, write);
    } catch (Refused e) {
      if (!Action.of(write.step()).standsAlone()
          || e.refusal().outcome() != Remedy.Outcome.STALE
          || !attempt().hasWritten()) {
        throw e;
      }
    }
  }

  private void sendIfStillDue(Action action) throws Refused {

    if (lowers(action, session.latest().orElseThrow().cluster())) {
      List<ObjectRef> raised = sent().stream().map(Step::object).toList();
      List<Readiness> nodes = session.poll().until(raised, deadline(), Duration.ZERO);
      if (!ReadinessPoll.allWell(nodes)) {
        throw new Refused(
            Refusal.blocked(
                "the new Nodes did not become Ready within " + Durations.format(timeout)));
      }
    }
    ClusterSession.Look look = session.examine(finding);
    Refused.throwIf(handsOff(look));
    Optional<Step> due =
        look.finding(finding.fingerprint()).flatMap(now -> action.stillDue(now.steps()));
    if (due.isPresent()) {
      send(session.writer().rehearse(due.get(), look.cluster()));
    }
  }

  /** Sends what the steps have called forth, as it appears. It may never, so that is no failure. */
  private void followUp() throws Refused {
    Instant wellSince = null;
    while (true) {
      List<Action> awaited =
          sent().stream().map(Action::of).filter(action -> action.awaitsFollowUp(sent())).toList();
      if (awaited.isEmpty()) {
        return;
      }
      session.lease().keepAlive();
      List<Step> due = new ArrayList<>();
      for (Action action : awaited) {
        action.followUp(session.api()).ifPresent(due::add);
      }
      if (!due.isEmpty()) {
        ClusterSession.Look look = session.examine(finding);
        Refused.throwIf(handsOff(look));
        for (Step step : due) {
          sendFollowUp(step);
        }
      }
      boolean well =
          ReadinessPoll.allWell(
              Readiness.of(
                  session.api(), awaited.stream().map(action -> action.watched(finding)).toList()));
      wellSince = well ? Objects.requireNonNullElse(wellSince, context.now()) : null;
      if (context
          .now()
          .isAfter(wellSince == null ? deadline() : wellSince.plus(FOLLOW_UP_WITHIN))) {
        return;
      }
      context.pause(BETWEEN_FOLLOW_UPS);
    }
  }

  private void sendFollowUp(Step step) throws Refused {
    try {
      send(session.writer().rehearse(step));
    } catch (Refused e) {
      // The cluster's own controllers may have come first.
      if (e.refusal().outcome() != Remedy.Outcome.STALE) {
        throw e;
      }
    }
  }

  private RemedyAttempt.Ending interrupted(Refused refused) throws Refused {
    RemedyAttempt now = attempt();
    if (now.changes().stream().anyMatch(change -> change.state() == Change.State.INTENDED)) {
      throw new Refused(
          Refusal.failed(refused.reason() + "; the next run asks the cluster whether it happened"));
    } else if (!now.hasWritten()) {
      session.giveBack(intake);
      context.end(now, refused.refusal().outcome(), refused.reason());
      throw refused;
    } else if (refused.refusal().isFailure()) {
      if (unsent().stream().anyMatch(Action::resizesPool)) {
        throw refused; // A move is never begun again, so the next run must be able to finish it.
      }
      return end(RemedyAttempt.Ending.of(Remedy.Outcome.FAILED, refused.reason()));
    }
    RemedyAttempt.Ending ending = verify();
    return end(
        ending.outcome() == Remedy.Outcome.CURED
            ? ending
            : RemedyAttempt.Ending.of(ending.outcome(), refused.reason() + "; " + ending.reason()));
  }

  private RemedyAttempt.Ending verify() throws Refused {
    List<Readiness> readiness;
    try {
      readiness =
          session.poll().until(Readiness.watched(finding, intake.symptoms()), deadline(), hold);
    } catch (Refused e) {
      return unverified(e);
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
      return worse && isRecent() && !attempt().standingPatches().isEmpty()
          ? rollBack(late + ", which is fewer than before")
          : RemedyAttempt.Ending.of(Remedy.Outcome.NOT_CURED, late + leftToDo());
    }
    List<String> lingering = session.poll().lingering(intake.symptoms(), deadline());
    try {
      ClusterSession.Look look = session.examine(finding);
      if (look.isBeingDeleted()) {
        return RemedyAttempt.Ending.of(Remedy.Outcome.STALE, "the cluster has been deleted since");
      }
      session.cures().put(id, readiness);
      return look.finding(finding.fingerprint()).isPresent()
          ? RemedyAttempt.Ending.of(
              Remedy.Outcome.NOT_CURED, state + ", but the rules still find the fault" + leftToDo())
          : new RemedyAttempt.Ending(Remedy.Outcome.CURED, state, false, lingering);
    } catch (Refused e) {
      return unverified(e);
    }
  }

  /** The attempt stays open for as long as a later look could tell. */
  private RemedyAttempt.Ending unverified(Refused unseen) throws Refused {
    if (isRecent()) {
      throw new Refused(Refusal.failed(unseen.reason() + "; the next run verifies the change"));
    }
    return RemedyAttempt.Ending.of(Remedy.Outcome.NOT_CURED, "never verified: " + unseen.reason());
  }

  private RemedyAttempt.Ending rollBack(String why) throws Refused {
    Reversal reversal = new Reversal(session, attempt());
    try {
      Refused.throwIf(handsOff(session.examine(finding)));
      reversal.carryOut(Change.Purpose.ROLLBACK, reversal.rehearse());
      return RemedyAttempt.Ending.of(Remedy.Outcome.ROLLED_BACK, why);
    } catch (Refused e) {
      if (e.refusal().isFailure() && isRecent()) {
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
        intake.attempts().size() >= context.rails().maxAttempts()
            || sent().stream().map(Action::of).anyMatch(Action::resizesPool);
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
              attempt(),
              cured
                  ? "Cured"
                  : ending.outcome() == Remedy.Outcome.ROLLED_BACK ? "RolledBack" : "NotCured",
              cured,
              Step.describe(sent()) + ": " + told.reason());
    }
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
            Action.of(finding).stream()
                .filter(each -> !each.standsAlone())
                .map(Action::step)
                .toList());
  }

  private String leftToDo() {
    List<String> commands =
        unsent().stream().filter(each -> !each.standsAlone()).map(Action::byHand).toList();
    return commands.isEmpty()
        ? ""
        : "; left to do by hand, once the new Nodes are Ready: " + String.join("; ", commands);
  }

  private static boolean lowers(Action action, Cluster cluster) {
    return cluster.find(action.step().object()).filter(action::lowers).isPresent();
  }

  private Instant deadline() {
    return attempt().sent(Change.Purpose.REMEDY).stream()
        .map(change -> change.intent().at())
        .max(Comparator.naturalOrder())
        .orElse(intake.startedAt())
        .plus(timeout);
  }

  private boolean isRecent() {
    return context.now().isBefore(deadline().plus(FORGOTTEN_AFTER));
  }

  private List<Step> sent() {
    return attempt().sent(Change.Purpose.REMEDY).stream().map(Change::step).toList();
  }

  private List<Action> unsent() {
    List<ObjectRef> sent = sent().stream().map(Step::object).toList();
    return Action.of(finding).stream()
        .filter(each -> !sent.contains(each.step().object()))
        .toList();
  }

  private RemedyAttempt attempt() {
    return context.journal().attempt(id);
  }
}
