package io.hcpreconciler.apply;

import com.google.common.collect.Comparators;
import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.apply.verify.Goals;
import io.hcpreconciler.apply.verify.Hold;
import io.hcpreconciler.apply.verify.Pauses;
import io.hcpreconciler.apply.verify.ReadinessPoll;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Stage;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.support.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Sends a remedy's steps, stage by stage, from wherever the journal has it. */
record Stages(AttemptProgress progress) {
  /** For controllers to make the next pod, and to count the last one in its budget. */
  private static final Duration CATCH_UP = Duration.ofMinutes(1);

  /** The first stage needs no further look: its admission was one. */
  void begin(Admission admitted) throws Refused {
    int first = Goals.stagesOf(progress.finding()).get(0).steps().size();
    for (Change.Write write : admitted.rehearsed().subList(0, first)) {
      if (lowers(Action.of(write.step()), admitted.look())) {
        return;
      }
      progress.send(write);
    }
  }

  void sendRest() throws Refused {
    List<Stage> stages = Goals.stagesOf(progress.finding());
    for (int i = lastBegun(stages); i < stages.size(); i++) {
      List<Step> steps = stages.get(i).steps();
      if (i > 0 && progress.unsent(steps).size() == steps.size()) {
        RemedyAttempt.Intake intake = progress.intake();
        await(
            stages.get(i - 1).until(),
            Hold.of(context().rails(), false, intake.oldRun()),
            "the rest was held back, since what was replaced first does not work");
      }
      for (Action action : progress.unsent(steps)) {
        if (lowers(action, progress.session().latest().orElseThrow())) {
          await(
              progress.sent().stream().map(Step::object).map(Goal::working).toList(),
              Duration.ZERO,
              "the new Nodes did not become Ready within " + Durations.format(progress.timeout()));
        }
        sendWhenDue(action);
      }
    }
  }

  private int lastBegun(List<Stage> stages) {
    return IntStream.range(0, stages.size())
        .filter(i -> progress.unsent(stages.get(i).steps()).size() < stages.get(i).steps().size())
        .max()
        .orElse(0);
  }

  private void await(List<Goal> goals, Duration steady, String otherwise) throws Refused {
    if (!ReadinessPoll.allWell(
        progress.session().poll().until(goals, progress.deadline(), steady))) {
      throw new Refused(Refusal.blocked(otherwise));
    }
  }

  private void sendWhenDue(Action action) throws Refused {
    Instant end = context().now().plus(Comparators.min(CATCH_UP, progress.timeout()));
    Pauses pauses = Pauses.betweenSnapshots();
    while (true) {
      ClusterSession.Look look = progress.lookBeforeWriting();
      try {
        Optional<Step> due = due(action, look);
        if (due.isPresent()) {
          progress.send(progress.writer().rehearse(due.get(), look.cluster()));
        }
        return;
      } catch (Refused e) {
        if (progress.finding().cure().isEmpty()
            || e.refusal().outcome() != Remedy.Outcome.BLOCKED
            || context().now().isAfter(end)) {
          progress.passOver(action, e);
          return;
        }
      }
      context().pause(pauses.next());
    }
  }

  /** A cure's first stage can hide its finding, so the cure itself says whether to go on. */
  private Optional<Step> due(Action action, ClusterSession.Look look) throws Refused {
    Finding finding = progress.finding();
    Step step = action.step();
    if (finding.cure().isEmpty()) {
      return look.finding(finding.fingerprint())
          .filter(now -> now.cure().isEmpty())
          .flatMap(now -> action.stillDue(now.steps()));
    } else if (action.standsAlone()
        && look.cluster().find(step.object()).filter(now -> !now.isBeingDeleted()).isEmpty()) {
      return Optional.empty();
    }
    Refused.throwIf(
        context()
            .rulebook()
            .cures()
            .objection(finding.cure().get(), step, look.cluster())
            .map(Refusal::blocked));
    return Optional.of(step);
  }

  private static boolean lowers(Action action, ClusterSession.Look look) {
    return look.cluster().find(action.step().object()).filter(action::lowers).isPresent();
  }

  private ApplyContext context() {
    return progress.session().context();
  }
}
