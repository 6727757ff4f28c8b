package io.hcpreconciler.apply;

import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.apply.rails.Gate;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** How far one attempt has come. It asks the journal each time, so a new process knows as much. */
record AttemptProgress(ClusterSession session, long id, RemedyAttempt.Intake intake) {
  /** After this, how a cluster fares says nothing about our patch. */
  private static final Duration FORGOTTEN_AFTER = Duration.ofHours(1);

  Finding finding() {
    return intake.finding();
  }

  RemedyAttempt attempt() {
    return session.context().journal().attempt(id);
  }

  List<Step> sent() {
    return attempt().sent(Change.Purpose.REMEDY).stream().map(Change::step).toList();
  }

  List<Action> unsent() {
    return unsent(finding().steps());
  }

  List<Action> unsent(List<Step> steps) {
    List<ObjectRef> sent = sent().stream().map(Step::object).toList();
    return steps.stream().filter(step -> !sent.contains(step.object())).map(Action::of).toList();
  }

  /** How long each stage may take. */
  Duration timeout() {
    return Objects.requireNonNullElse(
        session.context().rails().verifyTimeout(),
        Collections.max(Action.of(finding()).stream().map(Action::patience).toList()));
  }

  Instant deadline() {
    return attempt().sent(Change.Purpose.REMEDY).stream()
        .map(change -> change.intent().at())
        .max(Comparator.naturalOrder())
        .orElse(intake.startedAt())
        .plus(timeout());
  }

  boolean isRecent() {
    return session.context().now().isBefore(deadline().plus(FORGOTTEN_AFTER));
  }

  /** A new look at the cluster, provided that it may still be written to. */
  ClusterSession.Look lookBeforeWriting() throws Refused {
    ClusterSession.Look look = session.examine(finding());
    if (!look.cluster().uid().equals(intake.clusterUid())) {
      throw new Refused(Refusal.stale("it is no longer the same cluster"));
    }
    // A pod that is being deleted by now is passed over, and is no reason to stop.
    List<Step> patches =
        finding().steps().stream().filter(step -> !Action.of(step).standsAlone()).toList();
    Refused.throwIf(
        new Gate(session.context().rails(), look.cluster()).handsOff(finding(), patches));
    return look;
  }

  /** A pod that has recovered or gone meanwhile is no reason to leave the others stuck. */
  void send(Change.Write write) throws Refused {
    try {
      writer().carryOut(attempt(), Change.Purpose.REMEDY, write);
    } catch (Refused e) {
      passOver(Action.of(write.step()), e);
    }
  }

  /** Throws the refusal, unless the remedy can do without this step. */
  void passOver(Action action, Refused refused) throws Refused {
    if (!action.standsAlone()
        || refused.refusal().outcome() != Remedy.Outcome.STALE
        || !attempt().hasWritten()) {
      throw refused;
    }
  }

  Writer writer() {
    return session.writer(finding());
  }
}
