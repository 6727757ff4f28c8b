package io.hcpreconciler.apply;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.CureEvidence;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.store.RemedyAttempt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One cluster's part of the report: its latest findings, and what became of each remedy. */
final class Outcomes {
  private final UnaryOperator<ClusterReport> fleetWide;
  private final Map<String, Declined> refused = new LinkedHashMap<>();
  private final Map<String, Attempted> attempted = new LinkedHashMap<>();
  private ClusterReport latest;

  /** Kept only where a symptom may have to be called cured. */
  private @Nullable Cluster snapshot;

  private record Declined(Finding finding, Refusal refusal) {}

  private record Attempted(RemedyAttempt.Intake intake, RemedyAttempt.Ending ending) {}

  /**
   * @param fleetWide adds the findings that reading this cluster again would not give
   */
  Outcomes(ClusterReport planned, UnaryOperator<ClusterReport> fleetWide) {
    this.latest = planned;
    this.fleetWide = fleetWide;
  }

  ClusterReport latest() {
    return latest;
  }

  void update(ClusterReport newer) {
    latest = newer;
  }

  /** The newest snapshot. Call it after {@link #record}. */
  void saw(Cluster cluster) {
    snapshot = attempted.isEmpty() ? null : cluster;
  }

  void updateHealth(Health health) {
    latest = latest.withHealth(health);
  }

  void refuse(Finding finding, Refusal refusal) {
    refused.put(finding.fingerprint(), new Declined(finding, refusal));
  }

  void record(RemedyAttempt.Intake intake, RemedyAttempt.Ending ending) {
    attempted.put(intake.finding().fingerprint(), new Attempted(intake, ending));
  }

  boolean hasDealtWith(Finding finding) {
    return refused.containsKey(finding.fingerprint())
        || attempted.containsKey(finding.fingerprint());
  }

  /** The latest findings whose remedies have no outcome yet, worst first. */
  List<Finding> waiting() {
    return current().values().stream()
        .filter(f -> f.remedy() != null && f.waived() == null && !hasDealtWith(f))
        .sorted(Finding.ORDER)
        .toList();
  }

  ClusterReport report() {
    Map<String, Finding> findings = current();
    refused.forEach(
        (fingerprint, each) ->
            findings.put(fingerprint, withOutcome(findings.get(fingerprint), each)));
    attempted.values().forEach(each -> add(findings, each.intake(), each.ending()));
    ClusterReport report = fleetWide.apply(latest).withFindings(List.copyOf(findings.values()));
    return !latest.health().isBroken() && isLeftUnready(report)
        ? report.withHealth(Health.DEGRADED)
        : report;
  }

  /**
   * Whether we watched replicas stay unready, of which the rules say nothing while they are new.
   */
  private boolean isLeftUnready(ClusterReport report) {
    Set<String> errors =
        report.open().stream()
            .filter(f -> f.severity() == Severity.ERROR)
            .map(Finding::fingerprint)
            .collect(Collectors.toSet());
    return attempted.values().stream()
        .flatMap(
            each ->
                each.ending().outcome() == Remedy.Outcome.NOT_CURED
                    ? Stream.of(each.intake().finding().fingerprint())
                    : each.ending().lingering().stream())
        .anyMatch(errors::contains);
  }

  private Map<String, Finding> current() {
    Map<String, Finding> findings = new LinkedHashMap<>();
    fleetWide
        .apply(latest)
        .findings()
        .forEach(finding -> findings.put(finding.fingerprint(), finding));
    return findings;
  }

  private Finding withOutcome(@Nullable Finding now, Declined each) {
    Finding was = each.finding();
    Refusal refusal = each.refusal();
    // What the rules no longer propose may come from somebody's file, so it gets no patch file.
    Remedy remedy =
        now != null && now.remedy() != null
            ? now.remedy()
            : withoutSteps(Objects.requireNonNull(was.remedy()));
    // Instructions beside steps say how to get those carried out, which only some refusals call
    // for. A named cure's are the rule's own advice, which holds until it has cured.
    Remedy told =
        (remedy.steps().isEmpty() || remedy.cure() != null || refusal.next() == Refusal.Next.PERSON
                ? remedy
                : remedy.withoutInstructions())
            .withOutcome(refusal.outcome(), refusal.reason(), refusal.givenUp());
    if (now != null) {
      return now.withRemedy(told);
    }
    boolean unseen = latest.cannotCheck(was.rule()).isPresent();
    return new Finding(
        was.fingerprint(),
        was.rule(),
        unseen ? was.severity() : Severity.INFO,
        was.object(),
        null,
        was.message(),
        List.of(),
        List.of(),
        null,
        null,
        told,
        null);
  }

  private static Remedy withoutSteps(Remedy remedy) {
    return Remedy.unproven(remedy.mode(), remedy.summary(), "", List.of(), List.of(), List.of());
  }

  private void add(
      Map<String, Finding> findings, RemedyAttempt.Intake intake, RemedyAttempt.Ending ending) {
    Finding cause = intake.finding();
    boolean cured = ending.outcome() == Remedy.Outcome.CURED;
    // Cured before a crash, and found again by the run that resumed.
    Remedy remedy =
        cured && findings.containsKey(cause.fingerprint())
            ? intake
                .remedy()
                .withOutcome(Remedy.Outcome.NOT_CURED, "it was cured, but has come back", false)
            : intake.remedy().withOutcome(ending.outcome(), ending.reason(), ending.givenUp());
    findings.put(
        cause.fingerprint(),
        cause.withRemedy(remedy.cure() != null && !cured ? remedy : remedy.withoutInstructions()));
    for (Finding symptom : intake.symptoms()) {
      boolean superseded =
          latest.findings().stream()
              .anyMatch(
                  now ->
                      now.object().equals(symptom.object())
                          && now.severity().compareTo(symptom.severity()) <= 0);
      if (!ending.lingering().contains(symptom.fingerprint())) {
        // Listed under a cured cause, it would count as cured too.
        if (!cured || wasSeenWorking(symptom)) {
          findings.putIfAbsent(symptom.fingerprint(), symptom);
        }
      } else if (!superseded) {
        // We have watched it stay unready, which says more than a warning that it is too early to
        // tell.
        findings
            .values()
            .removeIf(now -> now.object().equals(symptom.object()) && now.steps().isEmpty());
        findings.put(symptom.fingerprint(), outliving(symptom));
      }
    }
  }

  private boolean wasSeenWorking(Finding symptom) {

    return snapshot != null
        && latest.unchecked().stream().noneMatch(each -> each.rule().equals(symptom.rule()))
        && new CureEvidence(snapshot, latest, symptom).shortfalls(Set.of()).isEmpty();
  }

  /** It stands alone now, because the symptoms of a cured cause count for nothing. */
  private static Finding outliving(Finding symptom) {
    return new Finding(
        symptom.fingerprint(),
        symptom.rule(),
        symptom.severity(),
        symptom.object(),
        null,
        symptom.object().name() + " is still not Ready, although what it waited for is cured",
        symptom.evidence(),
        symptom.nodes(),
        null,
        null,
        Remedy.manual("Give it time: a later run evicts its pods if they stay stuck", List.of())
            .withOutcome(
                Remedy.Outcome.BLOCKED, "its dependency has only just become Ready", false),
        null);
  }
}
