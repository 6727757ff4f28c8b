package io.hcpreconciler.apply;

import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.apply.rails.AttemptLimit;
import io.hcpreconciler.apply.rails.Attempts;
import io.hcpreconciler.apply.rails.ChangeBudget;
import io.hcpreconciler.apply.rails.Gate;
import io.hcpreconciler.apply.rails.SharedObject;
import io.hcpreconciler.apply.verify.Canary;
import io.hcpreconciler.apply.verify.Goals;
import io.hcpreconciler.apply.verify.Hold;
import io.hcpreconciler.apply.verify.Readiness;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.RemedyAttempt;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A remedy that has passed every check before a write, on a snapshot that was just taken.
 *
 * @param attempts those on the cluster, with this one
 * @param rehearsed its steps, each of which the server has dry-run
 */
record Admission(
    ClusterSession.Look look, Finding finding, Attempts attempts, List<Change.Write> rehearsed) {
  /** Persists nothing. */
  static Admission of(
      ClusterSession session,
      Finding planned,
      @Nullable String plannedUid,
      BiFunction<String, Finding, Optional<Refusal>> permission,
      ChangeBudget budget)
      throws Refused {
    ApplyContext context = session.context();
    session.lease().requireFree(false);
    ClusterSession.Look look = session.examine();
    Cluster cluster = look.cluster();
    Refused.throwIf(session.blindSpot(planned, cluster).map(Admission::cannotConfirm));
    Finding finding = confirm(planned, plannedUid, look);

    Refused.throwIf(permission.apply(cluster.uid(), finding));
    Refused.throwIf(new Gate(context.rails(), cluster).admit(finding));
    Attempts attempts = session.attempts(cluster.uid());
    AttemptLimit limit =
        new AttemptLimit(
            context.rails(),
            context.rulebook().policy().thresholds(),
            cluster,
            finding,
            session.completedAttempts(cluster.uid()));
    Refused.throwIf(limit.admit(attempts));
    for (Step step : finding.steps()) {
      Refused.throwIf(
          SharedObject.admit(
              context.rails(), context.journal(), cluster.id(), step.object(), context.now()));
    }
    budget.require(cluster.id(), Step.mostWrites(finding.steps()));

    List<Change.Write> rehearsed = new ArrayList<>();
    for (Step step : finding.steps()) {
      rehearsed.add(session.writer(finding).rehearse(step, cluster));
    }
    List<Instant> counted =
        Stream.concat(limit.counted(attempts).stream(), Stream.of(context.now())).toList();
    return new Admission(look, finding, attempts.with(finding, counted), rehearsed);
  }

  /** For a finding that the rules do not give now. */
  static Refusal unconfirmed(Finding finding, ClusterReport now) {
    return now.cannotCheck(finding.rule())
        .map(Admission::cannotConfirm)
        .orElse(Refusal.stale("the rules no longer propose this"));
  }

  /** What the journal needs, with how many replicas are ready before the first write. */
  RemedyAttempt.Intake intake(ClusterSession session) throws Refused {
    List<Finding> symptoms = look.report().symptomsOf(finding);
    Map<String, Integer> ready = new TreeMap<>();
    for (Readiness each : Readiness.of(session.api(), Goals.atTheEnd(finding, symptoms))) {
      ready.put(Attempts.key(each.goal().object()), each.ready());
    }
    Cluster cluster = look.cluster();
    return new RemedyAttempt.Intake(
        cluster.id(),
        cluster.uid(),
        finding,
        symptoms,
        ready,
        attempts.on(finding),
        Hold.oldRunOf(cluster, finding),
        Canary.passingIn(cluster, finding));
  }

  private static Finding confirm(
      Finding planned, @Nullable String plannedUid, ClusterSession.Look look) throws Refused {
    ClusterReport now = look.report();
    if (look.isBeingDeleted()) {
      throw new Refused(Refusal.blocked("the cluster is being deleted"));
    }
    Finding finding =
        look.finding(planned.fingerprint())
            .filter(found -> found.remedy() != null)
            .orElseThrow(() -> new Refused(unconfirmed(planned, now)));
    if (!Objects.equals(now.uid(), plannedUid)) {
      throw new Refused(Refusal.stale("it is no longer the cluster that was planned for"));
    } else if (!Action.of(planned).stream().allMatch(Action::standsAlone)
        && !planned.hasStepsOf(finding)) {
      throw new Refused(Refusal.stale(planned.object().display() + " has changed since the plan"));
    }
    return finding;
  }

  private static Refusal cannotConfirm(String why) {
    return Refusal.blocked("the finding cannot be confirmed: " + why);
  }
}
