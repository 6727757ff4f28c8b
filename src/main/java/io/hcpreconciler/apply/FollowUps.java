package io.hcpreconciler.apply;

import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.apply.verify.Readiness;
import io.hcpreconciler.apply.verify.ReadinessPoll;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.finding.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Sends what a remedy's steps call forth, as it appears. It may never, so that is no failure. */
record FollowUps(AttemptProgress progress) {
  /** Of the moment that the watched object is well. */
  private static final Duration WITHIN = Duration.ofSeconds(30);

  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);

  void send() throws Refused {
    ClusterSession session = progress.session();
    ApplyContext context = session.context();
    Instant wellSince = null;
    while (true) {
      List<Step> sent = progress.sent();
      List<Action> awaited =
          sent.stream().map(Action::of).filter(action -> action.awaitsFollowUp(sent)).toList();
      if (awaited.isEmpty()) {
        return;
      }
      session.lease().keepAlive();
      List<Step> due = new ArrayList<>();
      for (Action action : awaited) {
        action.followUp(session.api()).ifPresent(due::add);
      }
      if (!due.isEmpty()) {
        progress.lookBeforeWriting();
      }
      for (Step step : due) {
        try {
          progress.send(progress.writer().rehearse(step));
        } catch (Refused e) {
          progress.passOver(
              Action.of(step), e); // the cluster's own controllers may have come first
        }
      }
      List<Goal> goals =
          awaited.stream().map(action -> Goal.working(action.watched(progress.finding()))).toList();
      boolean well = ReadinessPoll.allWell(Readiness.of(session.api(), goals));
      wellSince = well ? Objects.requireNonNullElse(wellSince, context.now()) : null;
      if (context.now().isAfter(wellSince == null ? progress.deadline() : wellSince.plus(WITHIN))) {
        return;
      }
      context.pause(BETWEEN_LOOKS);
    }
  }
}
