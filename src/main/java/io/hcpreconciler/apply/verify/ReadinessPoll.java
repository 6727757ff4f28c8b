package io.hcpreconciler.apply.verify;

import com.google.common.collect.Comparators;
import io.hcpreconciler.apply.ApplyContext;
import io.hcpreconciler.apply.ClusterApi;
import io.hcpreconciler.apply.Refused;
import io.hcpreconciler.apply.rails.ClusterLease;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Goal;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.support.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Polls a few objects, ever less often, until they are well. */
public record ReadinessPoll(ApplyContext context, ClusterApi api, ClusterLease lease) {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(400);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(8);
  private static final Duration NOTE_EVERY = Duration.ofSeconds(30);

  /** How long dependants get, once their cause is cured. One in back-off is a later run's. */
  private static final Duration SYMPTOM_GRACE = Duration.ofMinutes(1);

  public static boolean allWell(List<Readiness> readiness) {
    return readiness.stream().allMatch(Readiness::well);
  }

  /**
   * Returns a look that is well only if all has stayed so for {@code steady}. That time may begin
   * as late as the deadline. A canary that fails ends the wait.
   *
   * @throws Refused if the look at the deadline failed
   */
  public List<Readiness> until(List<Goal> goals, Instant deadline, Duration steady) throws Refused {
    Instant wellSince = null;
    Instant noted = Instant.EPOCH;
    List<Readiness> earlier = List.of();

    Pauses pauses = new Pauses(FIRST_PAUSE, LONGEST_PAUSE);
    while (true) {
      lease.keepAlive();
      Instant now = context.now();
      boolean last = !now.isBefore(deadline);
      String state;
      try {
        List<Readiness> readiness = Readiness.since(earlier, Readiness.of(api, goals));
        earlier = readiness;
        if (goals.isEmpty() || readiness.stream().anyMatch(Canary::hasFailed)) {
          return readiness;
        }
        if (wellSince == null && allWell(readiness) && steady.compareTo(NOTE_EVERY) > 0) {
          context.note(
              api.id(),
              Readiness.describe(readiness)
                  + "; watching for "
                  + Durations.format(steady)
                  + " that this holds");
        }
        wellSince = allWell(readiness) ? Objects.requireNonNullElse(wellSince, now) : null;
        if (wellSince == null ? last : !now.isBefore(wellSince.plus(steady))) {
          return readiness;
        }
        state = Readiness.describe(readiness);
      } catch (Refused e) {
        if (last) {
          throw e;
        }
        wellSince = null;
        state = e.reason();
      }
      Duration left = Duration.between(now, deadline);
      if (wellSince == null && now.isAfter(noted.plus(NOTE_EVERY))) {
        noted = now;
        context.note(
            api.id(),
            state
                + "; waiting up to "
                + Durations.format(left.plusMillis(999).truncatedTo(ChronoUnit.SECONDS)));
      }
      context.pause(
          wellSince == null
              ? Comparators.min(pauses.next(), left)
              : Comparators.min(LONGEST_PAUSE, Duration.between(now, wellSince.plus(steady))));
    }
  }

  /**
   * The fingerprints of the dependants that do not follow their cured cause. The rules are silent
   * on them for ten minutes, so we look for ourselves.
   */
  public List<String> lingering(List<Finding> symptoms, Instant deadline) {
    List<Finding> dependants =
        symptoms.stream().filter(symptom -> Readiness.isWorkload(symptom.object())).toList();
    Instant end = Collections.min(List.of(deadline, context.now().plus(SYMPTOM_GRACE)));
    Set<ObjectRef> well = new HashSet<>();
    try {
      until(
              dependants.stream().map(Finding::object).map(Goal::working).toList(),
              end,
              Duration.ZERO)
          .stream()
          .filter(Readiness::well)
          .forEach(readiness -> well.add(readiness.goal().object()));
    } catch (Refused e) {
      context.note(api.id(), e.reason());
    }
    return dependants.stream()
        .filter(symptom -> !well.contains(symptom.object()))
        .map(Finding::fingerprint)
        .toList();
  }
}
