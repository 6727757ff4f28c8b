package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.Gate;
import io.hcpreconciler.apply.rails.LeaseHolder;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.KebabCase;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reverts one run's patches, where the fields still hold what it wrote. */
public record Undo(
    LiveSource source, Rulebook rulebook, Rails rails, Clock clock, Consumer<String> notes) {
  /** What became of one remedy. */
  public enum Outcome implements KebabCase {
    UNDONE,
    /** It was taken back before, or has only evictions. */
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
  public static boolean isNeeded(RemedyAttempt treatment) {
    return !treatment.standingPatches().isEmpty()
        || treatment.changes().stream()
            .anyMatch(c -> c.state() == Change.State.INTENDED && c.step() instanceof Step.Patch);
  }

  public static Item needless(RemedyAttempt treatment) {
    boolean patched =
        treatment.sent(Change.Purpose.REMEDY).stream()
            .anyMatch(change -> change.step() instanceof Step.Patch);
    return item(
        treatment,
        Outcome.NOTHING_TO_UNDO,
        patched
            ? "it has been taken back already"
            : treatment.hasWritten() ? "an eviction cannot be undone" : "its write never arrived",
        List.of());
  }

  /** Refuses a login to other clusters than the run changed, before anything is written. */
  public void requireLogin(List<RemedyAttempt> treatments) {
    for (RemedyAttempt treatment : treatments) {
      ClusterId id = treatment.intake().cluster();
      if (!source.reaches(id)) {
        throw new BadInput(
            "run "
                + treatment.run()
                + " changed "
                + id.name()
                + " on "
                + id.management()
                + ", but this login is for another server; pass its --kubeconfig or --context");
      }
    }
    source.inventory();
  }

  /**
   * Reverts one remedy, as a whole even if two runs shared its steps.
   *
   * @param run the run that the journal has the reverting under
   */
  public Item revert(Journal journal, RemedyAttempt found, long run) {
    ApplyContext context =
        new ApplyContext(
            source, rulebook, rails, journal, run, LeaseHolder.ofThisProcess(), clock, notes);
    RemedyAttempt treatment = found;
    try (ClusterSession session = new ClusterSession(context, found.intake().cluster())) {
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
        treatment = journal.attempt(found.id());
        if (interrupted && !rails.dryRun()) {
          treatment = session.writer().settle(treatment);
        }
        return treatment.standingPatches().isEmpty()
            ? needless(treatment)
            : revert(session, cluster, treatment);
      } catch (Refused e) {
        Remedy.Outcome outcome = e.refusal().outcome();
        return item(
            treatment,
            outcome == Remedy.Outcome.FAILED ? Outcome.FAILED : Outcome.REFUSED,
            e.reason(),
            outcome == Remedy.Outcome.BLOCKED
                ? new Reversal(session, treatment.standingPatches()).byHand()
                : List.of());
      }
    }
  }

  private Item revert(ClusterSession session, Cluster cluster, RemedyAttempt treatment)
      throws Refused {
    List<Change> patches = treatment.standingPatches();
    Refused.throwIf(
        new Gate(rails, cluster)
            .handsOff(
                treatment.intake().finding().object(),
                patches.stream().map(Change::step).toList()));
    Reversal reversal = new Reversal(session, patches);
    List<Change.Write> writes = reversal.rehearse();
    String fields =
        writes.stream()
            .flatMap(write -> write.fields().stream())
            .map(Change.Field::path)
            .distinct()
            .collect(Collectors.joining(", "));
    if (rails.dryRun()) {
      return item(treatment, Outcome.DRY_RUN, "the server would restore " + fields, List.of());
    }
    session.lease().hold();
    if (treatment.ending() == null) {
      // Or the next apply would finish what is being undone.
      session
          .context()
          .journal()
          .end(
              treatment.id(),
              session.context().run(),
              RemedyAttempt.Ending.of(Remedy.Outcome.ROLLED_BACK, "undone before it was verified"));
    }
    reversal.carryOut(treatment, Change.Purpose.UNDO, writes);
    try {
      session.giveBack(treatment.intake());
    } catch (Refused e) {
      session.note(e.reason());
    }
    session
        .events()
        .leave(treatment, "Undone", true, "restored " + fields + " to undo run " + treatment.run());
    return item(treatment, Outcome.UNDONE, "restored " + fields, List.of());
  }

  private static Item item(
      RemedyAttempt treatment, Outcome outcome, String reason, List<String> instructions) {
    return new Item(
        treatment.intake().cluster().name(),
        treatment.intake().finding().rule(),
        treatment.sent(Change.Purpose.REMEDY).stream()
            .map(change -> change.step().object())
            .toList(),
        outcome,
        reason,
        instructions);
  }
}
