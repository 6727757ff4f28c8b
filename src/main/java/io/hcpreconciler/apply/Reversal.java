package io.hcpreconciler.apply;

import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.Treatment;
import java.util.ArrayList;
import java.util.List;

/**
 * Takes back the patches of one remedy: all of them or none, since half a move is worse than either
 * end.
 *
 * @param patches newest first
 */
record Reversal(Patient patient, List<Change> patches) {
  List<Change.Write> rehearse() throws Setback {
    List<Change.Write> writes = new ArrayList<>();
    for (Change patch : patches) {
      writes.add(patient.writer().rehearseInverse(patch.intent().write()));
    }
    return writes;
  }

  void carryOut(Treatment treatment, Change.Purpose purpose, List<Change.Write> rehearsed)
      throws Setback {
    for (Change.Write write : rehearsed) {
      patient.writer().carryOut(treatment, purpose, write);
    }
  }

  List<String> byHand() {
    return patches.stream()
        .map(patch -> Steps.byHand(Fields.inverse(patch.intent().write())))
        .toList();
  }
}
