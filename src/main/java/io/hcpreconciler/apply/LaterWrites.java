package io.hcpreconciler.apply;

import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What other remedies have written since one remedy did. A field that holds what a patch left may
 * have been changed and patched again, and then the value from before that patch is obsolete.
 *
 * @param journalled every attempt on the cluster that this database has, oldest first
 * @param onLease when each attempt on the finding's object began, whichever database its run had
 */
record LaterWrites(List<RemedyAttempt> journalled, List<Instant> onLease) {
  /** One field of one later patch. */
  private record Write(long run, Change.Field field, boolean stands) {}

  /** Why the attempt's patches must not be taken back. */
  Optional<Refusal> objection(RemedyAttempt attempt) {
    return attempt.standingPatches().stream()
        .flatMap(
            patch ->
                patch.intent().write().fields().stream()
                    .flatMap(field -> objection(patch, field).stream()))
        .findFirst()
        .or(() -> fromAnotherState(attempt))
        .map(Refusal::stale);
  }

  private Optional<String> objection(Change patch, Change.Field field) {
    String name = field.path() + " of " + patch.step().object().display();
    List<Write> later = after(patch, field);
    return later.stream()
        .filter(Write::stands)
        .reduce((older, newer) -> newer)
        .map(write -> "run " + write.run() + " has patched " + name + " since")
        .or(
            () ->
                later.stream()
                    .limit(1)
                    .filter(next -> next.field().path().equals(field.path()))
                    .filter(next -> !Objects.equals(next.field().before(), field.after()))
                    .findFirst()
                    .map(next -> "somebody had changed " + name + " before run " + next.run()));
  }

  private List<Write> after(Change patch, Change.Field field) {
    List<Write> later = new ArrayList<>();
    for (RemedyAttempt other : journalled) {
      for (Change change : other.sent(Change.Purpose.REMEDY)) {
        Change.Write write = change.intent().write();
        if (change.id() > patch.id()
            && other.id() != patch.attempt()
            && write.uid().equals(patch.intent().write().uid())) {
          boolean stands = other.standingPatches().contains(change);
          write.fields().stream()
              .filter(each -> isWithin(each, field) || isWithin(field, each))
              .forEach(each -> later.add(new Write(change.run(), each, stands)));
        }
      }
    }
    return later;
  }

  private Optional<String> fromAnotherState(RemedyAttempt attempt) {
    List<Instant> known = journalled.stream().map(each -> each.intake().startedAt()).toList();
    return onLease.stream()
        .filter(at -> at.isAfter(attempt.intake().startedAt()) && !known.contains(at))
        .findFirst()
        .map(
            at ->
                "a run with another --state has worked on %s since, at %s"
                    .formatted(attempt.intake().finding().object().display(), at));
  }

  private static boolean isWithin(Change.Field inner, Change.Field outer) {
    return (inner.path() + "/").startsWith(outer.path() + "/");
  }
}
