package io.hcpreconciler.apply;

import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes back the patches of one remedy: all of them or none, since half a move is worse than either
 * end.
 *
 * @param attempt as the journal has it now
 */
record Reversal(ClusterSession session, RemedyAttempt attempt) {
  List<Change.Write> rehearse() throws Refused {
    String uid = attempt.intake().clusterUid();
    Refused.throwIf(
        new LaterWrites(
                session.context().journal().attemptsOn(uid),
                session.lease().attempts(uid).on(attempt.intake().finding().object()))
            .objection(attempt));
    List<Change.Write> writes = new ArrayList<>();
    for (Change patch : attempt.standingPatches()) {
      writes.add(session.writer().rehearseInverse(patch.intent().write(), inverse(patch)));
    }
    return writes;
  }

  void carryOut(Change.Purpose purpose, List<Change.Write> rehearsed) throws Refused {
    for (Change.Write write : rehearsed) {
      session.writer().carryOut(attempt, purpose, write);
    }
  }

  List<String> byHand() {
    return attempt.standingPatches().stream()
        .map(patch -> Action.of(inverse(patch)).byHand())
        .toList();
  }

  private static Step inverse(Change change) {
    return Action.of(change.step()).inverse(change.intent().write()).orElseThrow();
  }
}
