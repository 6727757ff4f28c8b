package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.Gate;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.support.KebabCase;
import java.util.List;
import java.util.stream.Collectors;

/** Reverts one remedy's patches, where the fields still hold what it wrote. */
public record Undo(ApplyContext context) {
  /** What became of one remedy. */
  public enum Outcome implements KebabCase {
    UNDONE,
    /** It was taken back before, or nothing in it can be. */
    NOTHING_TO_UNDO,
    REFUSED,
    FAILED,
    DRY_RUN
  }

  /**
   * One remedy of the run.
   *
   * @param instructions the commands that a person may run where we would not
   */
  public record Item(
      String cluster,
      String rule,
      List<ObjectRef> objects,
      Outcome outcome,
      String reason,
      List<String> instructions) {}

  /** Whether anything of the run still stands, or is in doubt, so that a login is needed. */
  static boolean isNeeded(RemedyAttempt attempt) {
    return !attempt.standingPatches().isEmpty()
        || attempt.changes().stream()
            .anyMatch(c -> c.state() == Change.State.INTENDED && isReversible(c));
  }

  private static boolean isReversible(Change change) {
    return change.step().asPatch().isPresent();
  }

  static Item needless(RemedyAttempt attempt) {
    boolean patched = attempt.sent(Change.Purpose.REMEDY).stream().anyMatch(Undo::isReversible);
    return item(
        attempt,
        Outcome.NOTHING_TO_UNDO,
        patched
            ? "it has been taken back already"
            : attempt.hasWritten()
                ? "an eviction or a deletion cannot be undone"
                : "its write never arrived",
        List.of());
  }

  /**
   * As a whole, even if two runs shared its steps.
   *
   * @param reached its cluster, at the address that this run has for it
   */
  Item revert(RemedyAttempt found, ClusterId reached) {
    Journal journal = context.journal();
    Rails rails = context.rails();
    RemedyAttempt attempt = found;
    try (ClusterSession session = new ClusterSession(context, reached)) {
      try {
        boolean interrupted =
            journal.unfinished().stream().anyMatch(each -> each.id() == found.id());
        session.lease().requireFree(interrupted && !rails.dryRun());
        Cluster cluster = session.examine().cluster();
        if (!cluster.uid().isEmpty() && !cluster.uid().equals(found.intake().clusterUid())) {
          return item(
              found,
              Outcome.REFUSED,
              "this is another cluster of the same name: the UIDs differ",
              List.of());
        }
        attempt = journal.attempt(found.id());
        if (interrupted && !rails.dryRun()) {
          attempt = session.writer(attempt.intake().finding()).settle(attempt);
        }
        return attempt.standingPatches().isEmpty()
            ? needless(attempt)
            : revert(session, cluster, attempt);
      } catch (Refused e) {
        Remedy.Outcome outcome = e.refusal().outcome();
        return item(
            attempt,
            outcome == Remedy.Outcome.FAILED ? Outcome.FAILED : Outcome.REFUSED,
            e.reason(),
            outcome == Remedy.Outcome.BLOCKED
                ? new Reversal(session, attempt).byHand()
                : List.of());
      }
    }
  }

  private Item revert(ClusterSession session, Cluster cluster, RemedyAttempt attempt)
      throws Refused {
    List<Change> patches = attempt.standingPatches();
    Refused.throwIf(
        new Gate(context.rails(), cluster)
            .handsOff(attempt.intake().finding(), patches.stream().map(Change::step).toList()));
    Reversal reversal = new Reversal(session, attempt);
    List<Change.Write> writes = reversal.rehearse();
    String fields =
        writes.stream()
            .flatMap(write -> write.fields().stream())
            .map(Change.Field::path)
            .distinct()
            .collect(Collectors.joining(", "));
    if (context.rails().dryRun()) {
      return item(attempt, Outcome.DRY_RUN, "the server would restore " + fields, List.of());
    }
    session.lease().hold();
    if (attempt.ending() == null) {
      // Or the next apply would finish what is being undone.
      context.end(attempt, Remedy.Outcome.ROLLED_BACK, "undone before it was verified");
    }
    reversal.carryOut(Change.Purpose.UNDO, writes);
    try {
      session.giveBack(attempt.intake());
    } catch (Refused e) {
      session.note(e.reason());
    }
    session
        .events()
        .leave(attempt, "Undone", true, "restored " + fields + " to undo run " + attempt.run());
    return item(attempt, Outcome.UNDONE, "restored " + fields, List.of());
  }

  private static Item item(
      RemedyAttempt attempt, Outcome outcome, String reason, List<String> instructions) {
    return new Item(
        attempt.intake().cluster().name(),
        attempt.intake().finding().rule(),
        attempt.sent(Change.Purpose.REMEDY).stream().map(change -> change.step().object()).toList(),
        outcome,
        reason,
        instructions);
  }
}
