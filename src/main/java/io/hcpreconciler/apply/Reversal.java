package io.hcpreconciler.apply;

import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.node.ObjectNode;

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
                session.lease().attempts(uid).on(attempt.intake().finding()))
            .objection(attempt));
    List<Change.Write> writes = new ArrayList<>();
    for (Change patch : attempt.standingPatches()) {
      writes.add(writer().rehearseInverse(patch.intent().write()));
    }
    return writes;
  }

  void carryOut(Change.Purpose purpose, List<Change.Write> rehearsed) throws Refused {
    for (Change.Write write : rehearsed) {
      writer().carryOut(attempt, purpose, write);
    }
  }

  List<String> byHand() {
    return attempt.standingPatches().stream()
        .map(patch -> Action.of(inverse(patch.intent().write())).byHand())
        .toList();
  }

  /** For the object as it was last seen, or else as the write left it. */
  private Step inverse(Change.Write write) {
    ObjectRef object = write.step().object();
    Resource now =
        session
            .latest()
            .flatMap(look -> look.cluster().find(object))
            .orElseGet(() -> withParentsOf(write));
    return Action.of(write.step()).inverse(write, now).orElseThrow();
  }

  private static Resource withParentsOf(Change.Write write) {
    ObjectNode json = Json.object();
    write.fields().forEach(field -> json.withObject(JsonPointer.compile(field.path()).head()));
    return new Resource(write.step().object().api(), json);
  }

  private Writer writer() {
    return session.writer(attempt.intake().finding());
  }
}
