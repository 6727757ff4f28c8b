package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.AttemptLimit;
import io.hcpreconciler.apply.rails.Attempts;
import io.hcpreconciler.apply.rails.ChangeBudget;
import io.hcpreconciler.apply.rails.Gate;
import io.hcpreconciler.apply.rails.Waves;
import io.hcpreconciler.apply.verify.Readiness;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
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
  private boolean halted;

  /**
   * Only a write can fail it: clusters that refuse every write must not stop each run at its start.
   */
  private Waves.Result result = Waves.Result.UNTOUCHED;

  ClusterTurn(
      ApplyContext context,
      Permission permission,
      ChangeBudget budget,
      Outcomes outcomes,
      boolean resumed) {
    this.context = context;
    this.permission = permission;
    this.budget = budget;
    this.id = outcomes.latest().clusterId();
    this.outcomes = outcomes;
    this.resumed = resumed;
  }

  ClusterId id() {
    return id;
  }

  Outcomes outcomes() {
    return outcomes;
  }

  /** Refuses what needs no second look, and says whether anything is left. */
  boolean screen() {
    outcomes
        .waiting()
        .forEach(
            finding ->
                objection(outcomes.latest().uid(), finding)
                    .ifPresent(refusal -> outcomes.refuse(finding, refusal)));
    if (permission instanceof Review review) {
      List<String> reported = context.rulebook().rules().stream().map(RuleInfo::id).toList();
      List<String> waiting = outcomes.waiting().stream().map(Finding::fingerprint).toList();
      review.approved(id).stream()
          .filter(
              finding ->
                  reported.contains(finding.rule())
                      && !outcomes.hasDealtWith(finding)
                      && !waiting.contains(finding.fingerprint()))
          .forEach(finding -> outcomes.refuse(finding, unconfirmed(finding, outcomes.latest())));
    }
    return !outcomes.waiting().isEmpty();
  }

  /** The fewest that any of its remedies has had. */
  int attempts() {
    try (ClusterSession session = new ClusterSession(context, id)) {
      session.lease().read();
      Attempts attempts = session.attempts(Objects.requireNonNullElse(outcomes.latest().uid(), ""));
      return outcomes.waiting().stream()
          .mapToInt(finding -> attempts.on(finding.object()).size())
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

  private void refuseRest(Refusal refusal) {
    screen();
    outcomes.waiting().forEach(finding -> outcomes.refuse(finding, refusal));
  }

  Waves.Result run() {
    try (ClusterSession session = new ClusterSession(context, id)) {
      try {
        session
            .lease()
            .requireFree(!context.rails().dryRun() && (resumed || !unfinished().isEmpty()));
        for (RemedyAttempt treatment : unfinished()) {
          resume(session, treatment);
        }
      } catch (Refused e) {

        if (!screen()) {
          session.note(e.reason());
        }
        turnAway(e.refusal());
      }
      while (!halted && screen()) {
        Finding planned = outcomes.waiting().get(0);
        try {
          treat(session, planned);
        } catch (Refused e) {
          outcomes.refuse(planned, e.refusal());
          halted = e.refusal().outcome() == Remedy.Outcome.FAILED;
        }
        session.latest().ifPresent(look -> outcomes.update(look.report()));
      }
      refuseRest(
          Refusal.blocked(
              "an earlier remedy on this cluster did not cure, so this waits for the next run"));
      return result;
    }
  }

  private void treat(ClusterSession session, Finding planned) throws Refused {
    session.lease().requireFree(false);
    ClusterSession.Look look = session.examine();
    Cluster cluster = look.cluster();
    Finding finding = confirm(planned, look);
    List<Step> steps = Steps.of(finding);
    Refused.throwIf(new Gate(context.rails(), cluster).admit(finding));
    AttemptLimit limit =
        new AttemptLimit(
            context.rails(), context.rulebook().policy().thresholds(), cluster, finding);
    Attempts attempts = session.attempts(cluster.uid());
    Refused.throwIf(limit.admit(attempts));
    budget.require(id, steps.size());

    List<Change.Write> rehearsed = new ArrayList<>();
    for (Step step : steps) {
      rehearsed.add(session.writer().rehearse(step, cluster));
    }
    if (context.rails().dryRun()) {
      budget.pretend(id, steps.size());
      outcomes.refuse(
          finding,
          new Refusal(Remedy.Outcome.DRY_RUN, "the server would " + Steps.describe(steps), false));
      return;
    }

    begin(
        session,
        look,
        finding,
        attempts.with(
            finding.object(),
            Stream.concat(limit.counted(attempts).stream(), Stream.of(context.now())).toList()),
        rehearsed);
  }

  /** Spends the budget and an attempt, and makes the first write. */
  private void begin(
      ClusterSession session,
      ClusterSession.Look look,
      Finding finding,
      Attempts attempts,
      List<Change.Write> rehearsed)
      throws Refused {
    Cluster cluster = look.cluster();
    List<Finding> symptoms = look.report().symptomsOf(finding);
    Map<String, Integer> ready = new TreeMap<>();
    Readiness.of(session.api(), Readiness.watched(finding, symptoms))
        .forEach(readiness -> ready.put(Attempts.key(readiness.object()), readiness.ready()));

    RemedyAttempt treatment =
        budget.open(
            new RemedyAttempt.Intake(
                id, cluster.uid(), finding, symptoms, ready, attempts.on(finding.object())));
    try {
      session.lease().record(attempts, cluster.uid());
    } catch (Refused e) {
      context
          .journal()
          .end(
              treatment.id(),
              context.run(),
              RemedyAttempt.Ending.of(e.refusal().outcome(), e.reason()));
      throw e;
    }
    try {
      conclude(treatment, new RemedyExecution(session, treatment).begin(rehearsed, cluster));
    } catch (Refused e) {
      if (!context.journal().attempt(treatment.id()).hasWritten()) {
        throw e;
      }
      conclude(treatment, RemedyAttempt.Ending.of(Remedy.Outcome.FAILED, e.reason()));
    }
  }

  private Finding confirm(Finding planned, ClusterSession.Look look) throws Refused {
    ClusterReport now = look.report();
    if (now.status() == ClusterReport.Status.SKIPPED) {
      throw new Refused(Refusal.blocked("the cluster is being deleted"));
    }
    Finding finding =
        look.finding(planned.fingerprint())
            .filter(found -> found.remedy() != null)
            .orElseThrow(() -> new Refused(unconfirmed(planned, now)));
    // Which pods are stuck may change by the minute. A patch must be the one that was planned.
    boolean patches = Steps.of(planned).stream().anyMatch(Step.Patch.class::isInstance);
    if (!Objects.equals(now.uid(), outcomes.latest().uid())) {
      throw new Refused(Refusal.stale("it is no longer the cluster that was planned for"));
    } else if (patches && !Steps.same(Steps.of(planned), Steps.of(finding))) {
      throw new Refused(Refusal.stale(planned.object().display() + " has changed since the plan"));
    }
    Refused.throwIf(objection(now.uid(), finding));
    return finding;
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
      new CrashRecovery(session, left).clearUp(mayGoOn).ifPresent(ending -> conclude(left, ending));
    } catch (Refused e) {
      outcomes.record(left.intake(), RemedyAttempt.Ending.of(e.refusal().outcome(), e.reason()));
      halted = true;
    }
    session.latest().ifPresent(look -> outcomes.update(look.report()));
  }

  private void conclude(RemedyAttempt treatment, RemedyAttempt.Ending ending) {
    outcomes.record(treatment.intake(), ending);
    halted |= ending.outcome() != Remedy.Outcome.CURED;
    result = halted ? Waves.Result.FAILED : Waves.Result.CURED;
  }

  private List<RemedyAttempt> unfinished() {
    return context.journal().unfinished().stream()
        .filter(t -> t.intake().cluster().equals(id))
        .toList();
  }

  private Optional<Refusal> objection(@Nullable String uid, Finding finding) {
    Remedy remedy = Objects.requireNonNull(finding.remedy());
    Optional<Refusal> refusal =
        permission instanceof Review review
            ? review.objection(id, uid, finding)
            : ((Permission.Allowed) permission).objection(finding, remedy);
    if (refusal.filter(found -> found.outcome() == Remedy.Outcome.STALE).isPresent()) {
      return refusal;
    } else if (remedy.mode() == Remedy.Mode.MANIFEST) {
      return Optional.of(
          Refusal.blocked("the live field is immutable, so the patch is for the source manifest"));
    }
    return remedy.steps().isEmpty()
        ? Optional.of(Refusal.blocked("no safe change is known, so this needs a person"))
        : refusal;
  }

  private static Refusal unconfirmed(Finding finding, ClusterReport now) {
    return now.unchecked().stream()
        .filter(
            rule ->
                rule.rule().equals(finding.rule())
                    && now.status() == ClusterReport.Status.INCOMPLETE)
        .findFirst()
        .map(rule -> Refusal.blocked("the finding cannot be confirmed: " + rule.reason()))
        .orElse(Refusal.stale("the rules no longer propose this"));
  }
}
