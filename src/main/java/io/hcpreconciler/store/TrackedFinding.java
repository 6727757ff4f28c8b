package io.hcpreconciler.store;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Incident;
import io.hcpreconciler.finding.Notice;
import io.hcpreconciler.finding.Notice.Event;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.SharedCause;
import io.hcpreconciler.finding.Subject;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A finding across runs, and what the webhook has said of it.
 *
 * @param finding as it was last seen; it has advice for as long as it needs a person
 * @param announced whether the webhook has told of it at all, or of one that it superseded
 * @param due what the next run that has a webhook must tell
 */
public record TrackedFinding(
    String clusterKey,
    Notice finding,
    boolean symptom,
    boolean givenUp,
    Instant since,
    Instant lastSeen,
    boolean announced,
    Set<Event> due) {

  /**
   * A finding that a run reports as open.
   *
   * @param applied whether the run judged its remedy, as a plan does not
   */
  static TrackedFinding seen(
      ClusterReport cluster,
      Finding finding,
      Subject subject,
      @Nullable TrackedFinding was,
      boolean applied,
      Instant now) {
    List<String> advice = advice(finding, was, applied);
    Notice notice =
        new Notice(
            Event.NEW,
            cluster.id(),
            cluster.management(),
            cluster.hub(),
            finding.fingerprint(),
            finding.rule(),
            finding.severity(),
            finding.message(),
            finding.remedy() == null ? null : finding.remedy().inBrief(),
            advice,
            shared(cluster, cluster.rootOf(finding)),
            subject);
    boolean symptom = finding.causedBy() != null;
    if (was == null) {
      was = new TrackedFinding("", notice.as(Event.NEW), symptom, false, now, now, false, Set.of());
    }
    boolean givenUp = was.givenUp || (finding.remedy() != null && finding.remedy().givenUp());
    Set<Event> due = EnumSet.noneOf(Event.class);
    if (isWorthTelling(finding)) {
      due.addAll(was.due);
      // It came back before its cure was told, so to those who listen it never left.
      due.remove(Event.CURED);
      // A symptom that outlives its cause, and a finding that has got worse, are news too.
      if (!was.announced
          || was.symptom
          || finding.severity().compareTo(was.finding.severity()) < 0) {
        due.add(Event.NEW);
      }
      if (givenUp && !was.givenUp) {
        due.add(Event.GIVEN_UP);
      }
      if (advice == null) {
        due.remove(Event.NEEDS_PERSON);
      } else if (was.finding.advice() == null) {
        due.add(Event.NEEDS_PERSON);
      }
    }
    return new TrackedFinding(
        Results.key(cluster.clusterId()),
        notice,
        symptom,
        givenUp,
        was.isCured() ? now : was.since,
        now,
        was.announced,
        due);
  }

  /** A symptom has its cause's, since it may have been told before the cause was known. */
  private static Notice.@Nullable Shared shared(ClusterReport cluster, Finding root) {
    SharedCause cause = root.shared();
    return cause == null
        ? null
        : new Notice.Shared(
            Incident.idOf(cluster, cause), root.rule(), cause.message(), cause.remedy().inBrief());
  }

  Optional<String> incident() {
    return Optional.ofNullable(finding.shared()).map(Notice.Shared::incident);
  }

  private static boolean isWorthTelling(Finding finding) {
    return finding.causedBy() == null && finding.severity() != Severity.INFO;
  }

  /** What a person must do, or null if nobody is needed. */
  private static @Nullable List<String> advice(
      Finding finding, @Nullable TrackedFinding was, boolean applied) {
    Remedy remedy = finding.remedy();
    List<String> instructions =
        remedy == null
                || remedy.steps().isEmpty()
                || remedy.instructions().isEmpty()
                || !isWorthTelling(finding)
            ? null
            : remedy.instructions();
    Remedy.Outcome outcome = remedy == null ? null : remedy.outcome();
    if (applied && outcome != Remedy.Outcome.DRY_RUN) {
      return outcome == Remedy.Outcome.BLOCKED ? instructions : null;
    } else if (was == null || was.finding.advice() == null) {
      return null;
    }
    // Advice that has yet to be told must still hold when it is.
    return was.due.contains(Event.NEEDS_PERSON) ? instructions : was.finding.advice();
  }

  /** An error or a warning that is nobody's symptom. */
  public boolean isFault() {
    return !symptom && finding.severity() != Severity.INFO;
  }

  boolean isCured() {
    return due.contains(Event.CURED);
  }

  TrackedFinding cured(Instant now) {
    return new TrackedFinding(
        clusterKey,
        finding.as(Event.NEW),
        symptom,
        false,
        since,
        now,
        announced,
        Set.of(Event.CURED));
  }

  /** "New" gets no line beside one that says more. */
  List<Notice> notices() {
    return due.stream()
        .filter(event -> event != Event.NEW || due.size() == 1)
        .sorted()
        .map(finding::as)
        .toList();
  }

  /** People have heard of the trouble under another fingerprint, and wait for its cure. */
  TrackedFinding succeeding() {
    return new TrackedFinding(clusterKey, finding, symptom, givenUp, since, lastSeen, true, due);
  }

  TrackedFinding told() {
    return new TrackedFinding(
        clusterKey, finding, symptom, givenUp, since, lastSeen, true, Set.of());
  }

  /** Whether the event is still true of it. A cure is not: its finding has come back. */
  boolean holds(Event event) {
    return switch (event) {
      case NEEDS_PERSON -> finding.advice() != null;
      case GIVEN_UP -> givenUp;
      case NEW -> !isCured() && isFault();
      case CURED -> false;
    };
  }

  /** The notice of this event never arrived. */
  TrackedFinding untold(Event event) {
    Set<Event> again = EnumSet.of(event);
    again.addAll(due);
    return new TrackedFinding(
        clusterKey,
        finding,
        symptom,
        givenUp,
        since,
        lastSeen,
        announced && event != Event.NEW,
        again);
  }
}
