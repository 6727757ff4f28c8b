package io.hcpreconciler.apply.rails;

import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.apply.action.Action;
import io.hcpreconciler.apply.verify.Readiness;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Machine;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Workload;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The cool-down and the attempt limit of one finding, judged from a fresh snapshot.
 *
 * @param completed the attempts that the journal knows to have left nothing half done
 */
public record AttemptLimit(
    Rails rails, Thresholds thresholds, Cluster cluster, Finding finding, Set<Instant> completed) {
  /** The attempts that still count: none, if the object has been well for long enough since. */
  public List<Instant> counted(Attempts attempts) {
    List<Instant> earlier = attempts.on(finding);
    if (earlier.isEmpty()) {
      return earlier;
    }
    // Failed Machines that were made anew look like new trouble, while those we added are still
    // there.
    Instant last = Collections.max(earlier);
    // Nor does anything show when a fault of Ready pods began, unless its finding says.
    boolean needsCure = makesMachines() || (finding.cure().isPresent() && finding.since() == null);
    return (!needsCure || completed.contains(last)) && hasBeenWellSince(last) ? List.of() : earlier;
  }

  public Optional<Refusal> admit(Attempts attempts) {
    List<Instant> earlier = attempts.on(finding);
    if (earlier.isEmpty()) {
      return Optional.empty();
    }
    Instant last = Collections.max(earlier).truncatedTo(ChronoUnit.SECONDS);
    int used = counted(attempts).size();
    if (used > 0 && makesMachines()) {
      // The rules would count the Machines that we added as the cluster's own, and add as many
      // again.
      return Optional.of(
          Refusal.givenUp(
              "Machines were made for this at "
                  + last
                  + ", and that is never done twice; `hcp-reconciler history` shows what is left to do by hand"));
    } else if (used >= rails.maxAttempts()) {
      return Optional.of(
          Refusal.givenUp(
              "%d of %d attempts are used up, the last at %s, so this needs a person (--max-attempts)"
                  .formatted(used, rails.maxAttempts(), last)));
    }
    Instant until = last.plus(rails.coolDown());
    return cluster.now().isBefore(until)
        ? Optional.of(
            Refusal.blocked(
                "cooling down until " + until + " after the last attempt (--cool-down)"))
        : Optional.empty();
  }

  /**
   * A healthy cluster gets no write, so nothing records the good hour. The objects tell of it:
   * their present trouble began that long after the attempt.
   */
  private boolean hasBeenWellSince(Instant attempt) {
    List<Pod> unready = pods().filter(pod -> !pod.isReady() && !pod.isFinished()).toList();
    Instant troubleSince =
        Stream.of(
                unready.stream().flatMap(pod -> pod.readySince().stream()),
                cluster
                    .find(finding.object())
                    .filter(object -> Readiness.isWorkload(object.ref()))
                    .flatMap(object -> new Workload(object).unavailableSince())
                    .stream(),
                failedMachines().flatMap(machine -> machine.created().stream()),
                Stream.ofNullable(finding.since()).filter(any -> finding.cure().isPresent()))
            .flatMap(times -> times)
            .min(Comparator.naturalOrder())
            .orElse(cluster.now());
    // A pod that flaps was Ready a moment ago, always. Its runs must be that long on average.
    boolean flaps = troubleSince.plus(thresholds.stuckAfter()).isAfter(cluster.now());
    long runs = flaps ? unready.stream().mapToLong(Pod::restarts).max().orElse(0) + 1 : 1;
    return Duration.between(attempt, troubleSince).dividedBy(runs).compareTo(rails.resetAfter())
        >= 0;
  }

  private boolean makesMachines() {
    return Action.of(finding).stream().anyMatch(Action::makesMachines);
  }

  private Stream<Pod> pods() {
    ObjectRef object = finding.object();
    if (Kind.INGRESS_CONTROLLER.is(object)) {
      return cluster.ifSeen(Input.ROUTER_PODS).stream()
          .filter(pod -> object.name().equals(pod.labels().get(IngressController.ROUTER_LABEL)))
          .map(Pod::new);
    }
    Optional<Pod.Owner> owner = Optional.of(new Pod.Owner(object.kind(), object.name()));
    return cluster.ifSeen(Input.CONTROL_PLANE_PODS).stream()
        .map(Pod::new)
        .filter(pod -> pod.owner().equals(owner));
  }

  private Stream<Resource> failedMachines() {
    return cluster.ifSeen(Input.MACHINES).stream()
        .map(Machine::new)
        .filter(
            machine -> machine.machineSet().equals(finding.object().name()) && !machine.isRunning())
        .map(Machine::resource);
  }
}
