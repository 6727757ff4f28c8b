package io.hcpreconciler.apply.rails;

import io.hcpreconciler.apply.ClusterApi;
import io.hcpreconciler.apply.Refusal;
import io.hcpreconciler.apply.Refused;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.RemedyAttempt;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The rails of an object that belongs to the management cluster, such as its router, and that is
 * written in a hosted cluster's name. They are the same whichever cluster asks.
 */
public final class SharedObject {
  private SharedObject() {}

  /** For every write, a rollback's too. */
  public static Optional<Refusal> handsOff(ClusterApi api, ObjectRef object) throws Refused {
    if (!isShared(api.id(), object)) {
      return Optional.empty();
    }
    List<Resource> roots = api.list(Api.MANAGEMENT, Kind.INFRASTRUCTURE, "", Map.of());
    // A management cluster need not be OpenShift, unless it has routers.
    if (roots.isEmpty() && !Kind.NODE.is(object)) {
      return Optional.of(
          Refusal.blocked(
              "the management cluster's Infrastructure was not seen, so it may be opted out"));
    }
    return roots.stream()
        .filter(Gate::isOptedOut)
        .findFirst()
        .map(
            root ->
                Refusal.blocked(
                    "%s belongs to the management cluster, which is opted out by the annotation %s"
                        .formatted(object.display(), Gate.HANDS_OFF)));
  }

  /** The attempts in other clusters' names count too, from the last one that cured. */
  public static Optional<Refusal> admit(
      Rails rails, Journal journal, ClusterId cluster, ObjectRef object, Instant now) {
    if (!isShared(cluster, object)) {
      return Optional.empty();
    }
    List<RemedyAttempt> failed = new ArrayList<>();
    for (RemedyAttempt each : journal.attemptsNaming(cluster, object)) {
      if (each.sent(Change.Purpose.REMEDY).stream()
              .anyMatch(sent -> sent.step().object().equals(object))
          && each.sent(Change.Purpose.UNDO).isEmpty()) {
        failed.add(each);
        if (each.ending() != null && each.ending().outcome() == Remedy.Outcome.CURED) {
          failed.clear();
        }
      }
    }
    if (failed.stream().allMatch(each -> each.intake().cluster().name().equals(cluster.name()))) {
      return Optional.empty(); // the cluster's own limit has judged these
    }
    RemedyAttempt.Intake last = failed.get(failed.size() - 1).intake();
    Instant until = last.startedAt().plus(rails.coolDown()).truncatedTo(ChronoUnit.SECONDS);
    if (failed.size() >= rails.maxAttempts()) {
      return Optional.of(
          Refusal.givenUp(
              "%d attempts on %s have not cured, the last for %s, so this needs a person (--max-attempts)"
                  .formatted(failed.size(), object.display(), last.cluster().name())));
    }
    return Optional.of(until)
        .filter(now::isBefore)
        .map(
            time ->
                Refusal.blocked(
                    "cooling down until %s after the attempt on %s for %s (--cool-down)"
                        .formatted(time, object.display(), last.cluster().name())));
  }

  private static boolean isShared(ClusterId cluster, ObjectRef object) {
    return cluster.isHosted()
        && object.api() == Api.MANAGEMENT
        && !List.of(cluster.controlPlaneNamespace(), cluster.hostedCluster().namespaceOrEmpty())
            .contains(object.namespaceOrEmpty());
  }
}
