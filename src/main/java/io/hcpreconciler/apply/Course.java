package io.hcpreconciler.apply;

import io.hcpreconciler.config.Durations;
import io.hcpreconciler.model.Cluster;
import io.hcpreconciler.model.Finding;
import io.hcpreconciler.model.ObjectRef;
import io.hcpreconciler.model.Remedy;
import io.hcpreconciler.model.Step;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.Treatment;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Takes one treatment from wherever the journal has it to its ending. */
final class Course {
  /** After this, how a cluster fares says nothing about our patch. */
  private static final Duration FORGOTTEN_AFTER = Duration.ofHours(1);

  private final Patient patient;
  private final Context context;
  private final long id;
  private final Treatment.Intake intake;
  private final Finding finding;
  private final Duration timeout;

  Course(Patient patient, Treatment treatment) {
    this.patient = patient;
    this.context = patient.context();
    this.id = treatment.id();
    this.intake = treatment.intake();
    this.finding = intake.finding();
    this.timeout = context.rails().timeoutFor(intake.remedy());
  }

  /** Carries out steps that have just passed the gate and their dry runs. */
  Treatment.Ending begin(List<Change.Write> rehearsed, Cluster seen) throws Setback {
    try {
      for (Change.Write write : rehearsed) {
        if (lowers(write.step(), seen)) {
          break;
        }
        send(write);
      }
    } catch (Setback e) {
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
  Treatment.Ending finish(boolean mayGoOn) throws Setback {
    if (!treatment().sent(Change.Purpose.ROLLBACK).isEmpty()) {
      return end(rollBack("it left fewer replicas ready than before"));
    }
    try {
      for (Step step : mayGoOn && isRecent() ? unsent() : List.<Step>of()) {
        sendIfStillDue(step);
      }
    } catch (Setback e) {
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
  private void send(Change.Write write) throws Setback {
    try {
      patient.writer().carryOut(treatment(), Change.Purpose.REMEDY, write);
    } catch (Setback e) {
      if (write.step() instanceof Step.Patch
          || e.refusal().outcome() != Remedy.Outcome.STALE
          || !treatment().hasWritten()) {
        throw e;
      }
    }
  }

  private void sendIfStillDue(Step step) throws Setback {
    if (step instanceof Step.Patch && lowers(step, patient.latest().orElseThrow().cluster())) {
      List<ObjectRef> raised = sent().stream().map(Step::object).toList();
      List<Vitals> nodes = patient.watch().until(raised, deadline(), Duration.ZERO);
      if (!Watch.allWell(nodes)) {
        throw new Setback(
            Refusal.blocked(
                "the new Nodes did not become Ready within " + Durations.format(timeout)));
      }
    }
    Patient.Look look = patient.examine();
    Setback.throwIf(handsOff(look));
    // A move is proposed anew with each Machine that it adds, so only its finding can be confirmed.
    boolean due =
        look.finding(finding.fingerprint())
            .filter(now -> step instanceof Step.Patch || Steps.of(now).contains(step))
            .isPresent();
    if (due) {
      send(patient.writer().rehearse(step, look.cluster()));
    }
  }

  private Treatment.Ending interrupted(Setback setback) throws Setback {
    Treatment now = treatment();
    if (now.changes().stream().anyMatch(change -> change.state() == Change.State.INTENDED)) {
      throw new Setback(
          Refusal.failed(setback.reason() + "; the next run asks the cluster whether it happened"));
    } else if (!now.hasWritten()) {
      patient.giveBack(intake);
      context
          .journal()
          .end(
              id,
              context.run(),
              Treatment.Ending.of(setback.refusal().outcome(), setback.reason()));
      throw setback;
    } else if (setback.refusal().outcome() == Remedy.Outcome.FAILED) {
      if (Steps.addMachines(unsent())) {
        throw setback; // A move is never begun again, so the next run must be able to finish it.
      }
      return end(Treatment.Ending.of(Remedy.Outcome.FAILED, setback.reason()));
    }
    Treatment.Ending ending = verify();
    return end(
        ending.outcome() == Remedy.Outcome.CURED
            ? ending
            : Treatment.Ending.of(ending.outcome(), setback.reason() + "; " + ending.reason()));
  }

  private Treatment.Ending verify() throws Setback {
    Instant deadline = deadline();
    List<Vitals> vitals;
    try {
      vitals =
          patient
              .watch()
              .until(
                  Vitals.watched(finding, intake.symptoms()), deadline, context.rails().settle());
    } catch (Setback e) {
      if (isRecent()) {
        throw new Setback(Refusal.failed(e.reason() + "; the next run verifies the change"));
      }
      return Treatment.Ending.of(Remedy.Outcome.NOT_CURED, "never verified: " + e.reason());
    }
    String state = Vitals.describe(vitals);
    if (!Watch.allWell(vitals)) {
      boolean worse =
          vitals.stream()
              .anyMatch(
                  now ->
                      now.ready()
                          < intake.readyBefore().getOrDefault(Attempts.key(now.object()), 0));
      String late = "after " + Durations.format(timeout) + ", " + state;
      return worse && isRecent() && !treatment().standingPatches().isEmpty()
          ? rollBack(late + ", which is fewer than before")
          : Treatment.Ending.of(Remedy.Outcome.NOT_CURED, late + leftToDo());
    }
    List<String> lingering = patient.watch().lingering(intake.symptoms(), deadline);
    return patient.examine().finding(finding.fingerprint()).isPresent()
        ? Treatment.Ending.of(
            Remedy.Outcome.NOT_CURED, state + ", but the rules still find the fault" + leftToDo())
        : new Treatment.Ending(Remedy.Outcome.CURED, state, false, lingering);
  }

  private Treatment.Ending rollBack(String why) throws Setback {
    Reversal reversal = new Reversal(patient, treatment().standingPatches());
    try {
      Setback.throwIf(handsOff(patient.examine()));
      reversal.carryOut(treatment(), Change.Purpose.ROLLBACK, reversal.rehearse());
      return Treatment.Ending.of(Remedy.Outcome.ROLLED_BACK, why);
    } catch (Setback e) {
      if (e.refusal().outcome() == Remedy.Outcome.FAILED && isRecent()) {
        throw new Setback(Refusal.failed(why + "; " + e.reason() + "; the next run rolls it back"));
      }
      return Treatment.Ending.of(
          Remedy.Outcome.NOT_CURED,
          why
              + "; not rolled back: "
              + e.reason()
              + "; to do it by hand: "
              + String.join("; ", reversal.byHand()));
    }
  }

  private Treatment.Ending end(Treatment.Ending ending) {
    boolean cured = ending.outcome() == Remedy.Outcome.CURED;
    boolean lastAttempt =
        intake.attempts().size() >= context.rails().maxAttempts() || Steps.addMachines(sent());
    Treatment.Ending told =
        !cured && lastAttempt
            ? new Treatment.Ending(
                ending.outcome(),
                "that was the last attempt, so this needs a person: " + ending.reason(),
                true,
                List.of())
            : ending;
    patient
        .events()
        .leave(
            treatment(),
            cured
                ? "Cured"
                : ending.outcome() == Remedy.Outcome.ROLLED_BACK ? "RolledBack" : "NotCured",
            cured,
            Steps.describe(sent()) + ": " + told.reason());
    context.journal().end(id, context.run(), told);
    patient.note(told.outcome().wire() + ": " + told.reason());
    return told;
  }

  private Optional<Refusal> handsOff(Patient.Look look) {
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

  private Treatment treatment() {
    return context.journal().treatment(id);
  }
}
