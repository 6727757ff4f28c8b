package io.hcpreconciler.apply;

import io.hcpreconciler.model.Cluster;
import io.hcpreconciler.model.ClusterId;
import io.hcpreconciler.model.ClusterReport;
import io.hcpreconciler.model.Finding;
import io.hcpreconciler.model.Remedy;
import io.hcpreconciler.model.RuleInfo;
import io.hcpreconciler.model.Step;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.Treatment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One cluster's turn: first what an interrupted run left, then each remedy in order. */
final class Visit {
  private final Context context;
  private final Mandate mandate;
  private final Budget budget;
  private final ClusterId id;
  private final Chart chart;
  private final boolean resumed;
  private boolean halted;

  /**
   * Only a write can fail it: clusters that refuse every write must not stop each run at its start.
   */
  private Waves.Result result = Waves.Result.UNTOUCHED;

  Visit(Context context, Mandate mandate, Budget budget, Chart chart, boolean resumed) {
    this.context = context;
    this.mandate = mandate;
    this.budget = budget;
    this.id = chart.latest().clusterId();
    this.chart = chart;
    this.resumed = resumed;
  }

  ClusterId id() {
    return id;
  }

  Chart chart() {
    return chart;
  }

  /** Refuses what needs no second look, and says whether anything is left. */
  boolean screen() {
    chart
        .waiting()
        .forEach(
            finding ->
                objection(chart.latest().uid(), finding)
                    .ifPresent(refusal -> chart.refuse(finding, refusal)));
    if (mandate instanceof Review review) {
      List<String> reported = context.rulebook().rules().stream().map(RuleInfo::id).toList();
      List<String> waiting = chart.waiting().stream().map(Finding::fingerprint).toList();
      review.approved(id).stream()
          .filter(
              finding ->
                  reported.contains(finding.rule())
                      && !chart.hasDealtWith(finding)
                      && !waiting.contains(finding.fingerprint()))
          .forEach(finding -> chart.refuse(finding, unconfirmed(finding, chart.latest())));
    }
    return !chart.waiting().isEmpty();
  }

  /** The fewest that any of its remedies has had. */
  int attempts() {
    try (Patient patient = new Patient(context, id)) {
      patient.lease().read();
      Attempts attempts = patient.attempts(Objects.requireNonNullElse(chart.latest().uid(), ""));
      return chart.waiting().stream()
          .mapToInt(finding -> attempts.on(finding.object()).size())
          .min()
          .orElse(0);
    } catch (Setback e) {
      return Integer.MAX_VALUE; // its turn reports why
    }
  }

  /** What a killed run has written is reported even so, as not verified. */
  void turnAway(Refusal refusal) {
    unfinished().stream()
        .filter(left -> left.run() == context.run() && left.hasWritten())
        .forEach(
            left ->
                chart.record(
                    left.intake(),
                    Treatment.Ending.of(
                        refusal.outcome(), "begun, but not verified: " + refusal.reason())));
    refuseRest(refusal);
  }

  private void refuseRest(Refusal refusal) {
    screen();
    chart.waiting().forEach(finding -> chart.refuse(finding, refusal));
  }

  Waves.Result run() {
    try (Patient patient = new Patient(context, id)) {
      try {
        patient
            .lease()
            .requireFree(!context.rails().dryRun() && (resumed || !unfinished().isEmpty()));
        for (Treatment treatment : unfinished()) {
          resume(patient, treatment);
        }
      } catch (Setback e) {

        if (!screen()) {
          patient.note(e.reason());
        }
        turnAway(e.refusal());
      }
      while (!halted && screen()) {
        Finding planned = chart.waiting().get(0);
        try {
          treat(patient, planned);
        } catch (Setback e) {
          chart.refuse(planned, e.refusal());
          halted = e.refusal().outcome() == Remedy.Outcome.FAILED;
        }
        patient.latest().ifPresent(look -> chart.update(look.report()));
      }
      refuseRest(
          Refusal.blocked(
              "an earlier remedy on this cluster did not cure, so this waits for the next run"));
      return result;
    }
  }

  private void treat(Patient patient, Finding planned) throws Setback {
    patient.lease().requireFree(false);
    Patient.Look look = patient.examine();
    Cluster cluster = look.cluster();
    Finding finding = confirm(planned, look);
    List<Step> steps = Steps.of(finding);
    Setback.throwIf(new Gate(context.rails(), cluster).admit(finding));
    AttemptLimit limit =
        new AttemptLimit(
            context.rails(), context.rulebook().policy().thresholds(), cluster, finding);
    Attempts attempts = patient.attempts(cluster.uid());
    Setback.throwIf(limit.admit(attempts));
    budget.require(id, steps.size());

    List<Change.Write> rehearsed = new ArrayList<>();
    for (Step step : steps) {
      rehearsed.add(patient.writer().rehearse(step, cluster));
    }
    if (context.rails().dryRun()) {
      budget.pretend(id, steps.size());
      chart.refuse(
          finding,
          new Refusal(Remedy.Outcome.DRY_RUN, "the server would " + Steps.describe(steps), false));
      return;
    }

    begin(
        patient,
        look,
        finding,
        attempts.with(
            finding.object(),
            Stream.concat(limit.counted(attempts).stream(), Stream.of(context.now())).toList()),
        rehearsed);
  }

  /** Spends the budget and an attempt, and makes the first write. */
  private void begin(
      Patient patient,
      Patient.Look look,
      Finding finding,
      Attempts attempts,
      List<Change.Write> rehearsed)
      throws Setback {
    Cluster cluster = look.cluster();
    List<Finding> symptoms = look.report().symptomsOf(finding);
    Map<String, Integer> ready = new TreeMap<>();
    Vitals.of(patient.api(), Vitals.watched(finding, symptoms))
        .forEach(vitals -> ready.put(Attempts.key(vitals.object()), vitals.ready()));

    Treatment treatment =
        budget.open(
            new Treatment.Intake(
                id, cluster.uid(), finding, symptoms, ready, attempts.on(finding.object())));
    try {
      patient.lease().record(attempts, cluster.uid());
    } catch (Setback e) {
      context
          .journal()
          .end(
              treatment.id(),
              context.run(),
              Treatment.Ending.of(e.refusal().outcome(), e.reason()));
      throw e;
    }
    try {
      conclude(treatment, new Course(patient, treatment).begin(rehearsed, cluster));
    } catch (Setback e) {
      if (!context.journal().treatment(treatment.id()).hasWritten()) {
        throw e;
      }
      conclude(treatment, Treatment.Ending.of(Remedy.Outcome.FAILED, e.reason()));
    }
  }

  private Finding confirm(Finding planned, Patient.Look look) throws Setback {
    ClusterReport now = look.report();
    if (now.status() == ClusterReport.Status.SKIPPED) {
      throw new Setback(Refusal.blocked("the cluster is being deleted"));
    }
    Finding finding =
        look.finding(planned.fingerprint())
            .filter(found -> found.remedy() != null)
            .orElseThrow(() -> new Setback(unconfirmed(planned, now)));
    // Which pods are stuck may change by the minute. A patch must be the one that was planned.
    boolean patches = Steps.of(planned).stream().anyMatch(Step.Patch.class::isInstance);
    if (!Objects.equals(now.uid(), chart.latest().uid())) {
      throw new Setback(Refusal.stale("it is no longer the cluster that was planned for"));
    } else if (patches && !Steps.same(Steps.of(planned), Steps.of(finding))) {
      throw new Setback(Refusal.stale(planned.object().display() + " has changed since the plan"));
    }
    Setback.throwIf(objection(now.uid(), finding));
    return finding;
  }

  private void resume(Patient patient, Treatment left) throws Setback {
    if (context.rails().dryRun()) {
      throw new Setback(
          Refusal.blocked(
              "run "
                  + left.run()
                  + " was interrupted on this cluster, and a real run must finish it first"));
    }
    try {
      boolean mayGoOn = objection(left.intake().clusterUid(), left.intake().finding()).isEmpty();
      new Aftermath(patient, left).clearUp(mayGoOn).ifPresent(ending -> conclude(left, ending));
    } catch (Setback e) {
      chart.record(left.intake(), Treatment.Ending.of(e.refusal().outcome(), e.reason()));
      halted = true;
    }
    patient.latest().ifPresent(look -> chart.update(look.report()));
  }

  private void conclude(Treatment treatment, Treatment.Ending ending) {
    chart.record(treatment.intake(), ending);
    halted |= ending.outcome() != Remedy.Outcome.CURED;
    result = halted ? Waves.Result.FAILED : Waves.Result.CURED;
  }

  private List<Treatment> unfinished() {
    return context.journal().unfinished().stream()
        .filter(t -> t.intake().cluster().equals(id))
        .toList();
  }

  private Optional<Refusal> objection(@Nullable String uid, Finding finding) {
    Remedy remedy = Objects.requireNonNull(finding.remedy());
    Optional<Refusal> refusal =
        mandate instanceof Review review
            ? review.objection(id, uid, finding)
            : ((Mandate.Allowed) mandate).objection(finding, remedy);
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
