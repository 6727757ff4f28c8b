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
 * @param patches newest first
 */
record Reversal(ClusterSession session, List<Change> patches) {
  List<Change.Write> rehearse() throws Refused {
    List<Change.Write> writes = new ArrayList<>();
    for (Change patch : patches) {
      writes.add(session.writer().rehearseInverse(patch.intent().write(), inverse(patch)));
    }
    return writes;
  }

  void carryOut(RemedyAttempt attempt, Change.Purpose purpose, List<Change.Write> rehearsed)
      throws Refused {
    for (Change.Write write : rehearsed) {
      session.writer().carryOut(attempt, purpose, write);
    }
  }

  List<String> byHand() {
    return patches.stream().map(patch -> Action.of(inverse(patch)).byHand()).toList();
  }

  private static Step inverse(Change change) {
    return Action.of(change.step()).inverse(change.intent().write()).orElseThrow();
  }
}
