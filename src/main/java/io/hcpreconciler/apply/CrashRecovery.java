package io.hcpreconciler.apply;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import java.util.Optional;

/**
 * What an interrupted run left on one cluster: writes in doubt, steps not sent, a cure not seen.
 */
record CrashRecovery(ClusterSession session, RemedyAttempt left, boolean isCanary) {
  /**
   * Empty if there is no outcome to report, as when nothing had been written.
   *
   * @param mayGoOn whether this run is allowed the remedy, and so may send the rest of it
   */
  Optional<RemedyAttempt.Ending> clearUp(boolean mayGoOn) throws Refused {
    ClusterSession.Look look = session.examine(left.intake().finding());
    String uid = look.cluster().uid();
    if (look.isBeingDeleted() || (!uid.isEmpty() && !uid.equals(left.intake().clusterUid()))) {
      left.changes()
          .forEach(change -> session.context().journal().settle(change, Change.State.UNKNOWN));
      return drop("the cluster has been deleted since");
    }
    RemedyAttempt attempt = session.writer(left.intake().finding()).settle(left);
    if (attempt.ending() != null) {
      return Optional.empty();
    }
    RemedyExecution execution = new RemedyExecution(session, attempt, isCanary);
    if (!mayGoOn && execution.isHalfway()) {
      session.note(
          "run "
              + left.run()
              + " stopped halfway through "
              + left.intake().finding().rule()
              + "; repeat its command to finish it");
      return Optional.empty();
    }
    session.lease().hold();
    if (!attempt.hasWritten()) {
      session.giveBack(left.intake());
      return drop("interrupted before its first write");
    }
    session.note(
        "finishing what run " + left.run() + " began: " + left.intake().remedy().summary());
    return Optional.of(execution.finish(mayGoOn));
  }

  private Optional<RemedyAttempt.Ending> drop(String why) {
    if (left.ending() == null) {
      session.context().end(left, Remedy.Outcome.STALE, why);
    }
    return Optional.empty();
  }
}
