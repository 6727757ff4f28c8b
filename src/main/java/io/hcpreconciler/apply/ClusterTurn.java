package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.Attempts;
import io.hcpreconciler.apply.rails.ChangeBudget;
import io.hcpreconciler.apply.verify.Goals;
import io.hcpreconciler.apply.verify.Readiness;
import io.hcpreconciler.apply.verify.ReadinessPoll;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.RemedyAttempt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One cluster's turn: first what an interrupted run left, then each remedy in order. */
final class ClusterTurn {
  private final ApplyContext context;
  private final Permission permission;
  private final ChangeBudget budget;
  private final ClusterId id;
  private final Outcomes outcomes;
  private final boolean resumed;
  private final Predicate<String> isProven;
  private final Map<Long, List<Readiness>> cures = new HashMap<>();

  /** By rule, for what was written: clusters that refuse every write must not stop each run. */
  private final Map<String, Boolean> cured = new HashMap<>();

  private boolean halted;

  ClusterTurn(
      ApplyContext context,
      Permission permission,
      ChangeBudget budget,
      Outcomes outcomes,
      boolean resumed,
      Predicate<String> isProven) {
    this.isProven = isProven;
    this.context = context;
    this.permission = permission;
    this.budget = budget;
    this.id = outcomes.latest().clusterId();
    this.outcomes = outcomes;
    this.resumed = resumed;
  }

  ClusterReport report() {
    return permission.recordedIn(outcomes.report());
  }

  /** Refuses what needs no second look, and says whether anything is left. */
  boolean refuseUnpermitted() {
    for (Finding finding : outcomes.waiting()) {
      objection(outcomes.latest().uid(), finding)
          .ifPresent(refusal -> outcomes.refuse(finding, refusal));
    }
    List<String> reported = context.rulebook().rules().stream().map(RuleInfo::id).toList();
    List<String> waiting = outcomes.waiting().stream().map(Finding::fingerprint).toList();
    permission.expected(id).stream()
        .filter(
            each ->
                reported.contains(each.rule())
                    && !outcomes.hasDealtWith(each)
                    && !waiting.contains(each.fingerprint()))
        .forEach(each -> outcomes.refuse(each, Admission.unconfirmed(each, outcomes.latest())));
    return !waiting.isEmpty();
  }

  /** The rules whose remedies it is about to try or to finish. */
  Set<String> rules() {
    return Stream.concat(
            outcomes.waiting().stream()
                .filter(each -> objection(outcomes.latest().uid(), each).isEmpty()),
            unfinished().stream().map(left -> left.intake().finding()))
        .map(Finding::allowName)
        .collect(Collectors.toSet());
  }

  /** The fewest that any of its remedies has had. */
  int attempts() {
    try (ClusterSession session = new ClusterSession(context, id)) {
      session.lease().read();
      Attempts attempts = session.attempts(Objects.requireNonNullElse(outcomes.latest().uid(), ""));
      return outcomes.waiting().stream()
          .mapToInt(finding -> attempts.on(finding).size())
          .min()
          .orElse(0);
    } catch (Refused e) {
      return Integer.MAX_VALUE; // its turn reports why
    }
  }

  /** What a killed run has written is reported even so, as not verified. */
  void turnAway(Refusal refusal) {
    unfinished().stream()
        .filter(left -> left.run() == context.run() && left.hasWritten())
        .forEach(
            left ->
                outcomes.record(
                    left.intake(),
                    RemedyAttempt.Ending.of(
                        refusal.outcome(), "begun, but not verified: " + refusal.reason())));
    refuseRest(refusal);
  }

  /**
   * Returns, for each rule that it wrote for, whether that cured.
   *
   * @param mayTry whether a rule's remedy has cured elsewhere, or this cluster may be its canary
   */
  Map<String, Boolean> run(Predicate<String> mayTry) {
    try (ClusterSession session = new ClusterSession(context, id)) {
      try {
        session
            .lease()
            .requireFree(!context.rails().dryRun() && (resumed || !unfinished().isEmpty()));
        for (RemedyAttempt left : unfinished()) {
          resume(session, left);
        }
      } catch (Refused e) {
        if (!refuseUnpermitted()) {
          session.note(e.reason());
        }
        turnAway(e.refusal());
      }
      while (!halted && refuseUnpermitted()) {
        Finding planned = outcomes.waiting().get(0);
        if (mayTry.test(planned.allowName())) {
          carryOut(session, planned);
        } else {
          outcomes.refuse(
              planned, Refusal.blocked("another cluster is trying this rule's remedy first"));
        }
      }
      if (halted && !context.rails().dryRun()) {
        // The last look may be from before the write. Its findings stay: rules give new pods time.
        outcomes.updateHealth(session.examine().report().health());
      }
      refuseRest(
          Refusal.blocked(
              "an earlier remedy on this cluster did not cure, so this waits for the next run"));
      cures.putAll(session.cures());
      return cured;
    }
  }

  /** Reads what an attempt cured once more, and says whether the report has changed. */
  boolean confirm(RemedyAttempt attempt) {
    RemedyAttempt.Intake intake = attempt.intake();
    try (ClusterApi api = context.io().clusters().apply(id)) {
      List<Readiness> now =
          Readiness.since(
              cures.getOrDefault(attempt.id(), List.of()), Readiness.of(api, Goals.of(intake)));
      if (ReadinessPoll.allWell(now) || api.snapshotWithoutLogs().deletingSince().isPresent()) {
        return false;
      }
      RemedyAttempt.Ending ending =
          RemedyAttempt.Ending.of(
              Remedy.Outcome.NOT_CURED,
              "it was cured, but has come back: " + Readiness.describe(now));
      context.journal().end(attempt.id(), context.run(), ending);
      context.note(id, ending.reason());
      outcomes.record(intake, ending);
      return true;
    } catch (Refused e) {
      context.note(id, "its cure was seen, but could not be read again: " + e.reason());
      return false;
    }
  }

  private boolean isCanaryFor(Finding finding) {
    return !isProven.test(finding.allowName()) && !cured.getOrDefault(finding.allowName(), false);
  }

  private void carryOut(ClusterSession session, Finding planned) {
    try {
      Admission admitted =
          Admission.of(session, planned, outcomes.latest().uid(), this::objection, budget);
      Finding finding = admitted.finding();
      if (context.rails().dryRun()) {
        budget.pretend(id, Step.mostWrites(finding.steps()));
        outcomes.refuse(
            finding,
            new Refusal(
                Remedy.Outcome.DRY_RUN,
                "the server would " + Step.describe(finding.steps()),
                Refusal.Next.LATER_RUN));
      } else {
        RemedyAttempt attempt = budget.open(admitted.intake(session));
        conclude(
            session,
            attempt,
            new RemedyExecution(session, attempt, isCanaryFor(finding)).begin(admitted));
      }
    } catch (Refused e) {
      outcomes.refuse(planned, e.refusal());
      halted = e.refusal().isFailure();
    }
    session.latest().ifPresent(this::takeIn);
  }

  private void resume(ClusterSession session, RemedyAttempt left) throws Refused {
    if (context.rails().dryRun()) {
      throw new Refused(
          Refusal.blocked(
              "run "
                  + left.run()
                  + " was interrupted on this cluster, and a real run must finish it first"));
    }
    try {
      boolean mayGoOn = objection(left.intake().clusterUid(), left.intake().finding()).isEmpty();
      new CrashRecovery(session, left, isCanaryFor(left.intake().finding()))
          .clearUp(mayGoOn)
          .ifPresent(ending -> conclude(session, left, ending));
    } catch (Refused e) {
      outcomes.record(left.intake(), RemedyAttempt.Ending.of(e.refusal().outcome(), e.reason()));
      halted = true;
    }
    session.latest().ifPresent(this::takeIn);
  }

  private void takeIn(ClusterSession.Look look) {
    outcomes.update(look.report());
    outcomes.saw(look.cluster());
  }

  private void conclude(
      ClusterSession session, RemedyAttempt attempt, RemedyAttempt.Ending ending) {
    outcomes.record(attempt.intake(), ending);
    boolean isCured = ending.outcome() == Remedy.Outcome.CURED;
    // A lost hub says nothing of the remedy, and must not stop the run on the others.
    if (ending.outcome() != Remedy.Outcome.FAILED || !session.api().isHubLost()) {
      cured.merge(attempt.intake().finding().allowName(), isCured, Boolean::logicalAnd);
    }
    halted |= !isCured;
    if (isCured) {
      session.awaitEndOf(attempt.intake().symptoms());
    }
  }

  private void refuseRest(Refusal refusal) {
    refuseUnpermitted();
    outcomes.waiting().forEach(finding -> outcomes.refuse(finding, refusal));
  }

  private List<RemedyAttempt> unfinished() {
    return context.journal().unfinished().stream()
        .filter(each -> each.intake().cluster().equals(id))
        .toList();
  }

  private Optional<Refusal> objection(@Nullable String uid, Finding finding) {
    Remedy remedy = Objects.requireNonNull(finding.remedy());
    Optional<Refusal> refusal = permission.objection(id, uid, finding);
    if (remedy.steps().isEmpty() && outcomes.latest().cannotCheck(finding.rule()).isPresent()) {
      return Optional.of(Admission.unconfirmed(finding, outcomes.latest()));
    } else if (refusal.filter(found -> found.outcome() == Remedy.Outcome.STALE).isPresent()) {
      return refusal;
    } else if (remedy.mode() == Remedy.Mode.MANIFEST) {
      return Optional.of(
          Refusal.blocked("the live field is immutable, so the patch is for the source manifest"));
    }
    return remedy.steps().isEmpty()
        ? Optional.of(Refusal.blocked("no safe change is known, so this needs a person"))
        : refusal;
  }
}
