package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.scheduling.Occupancy;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The replicas of a component that are away before the change. They come first in any advice.
 *
 * @param crashing those that are Ready only for the moment
 * @param missing how many have no pod, or one that is terminating
 */
record Absences(String component, List<String> unready, List<String> crashing, int missing) {

  static Absences of(String component, List<PlacedPod> pods, int wanted, Disruption disruption) {
    Occupancy occupancy = disruption.occupancy();
    return new Absences(
        component,
        disruption.notServing(pods),
        pods.stream()
            .filter(pod -> occupancy.isServing(pod) && occupancy.host().keepsCrashing(pod))
            .map(pod -> pod.name() + " on " + pod.node() + " is Ready now, but keeps crashing")
            .toList(),
        Math.max(0, wanted - pods.size()));
  }

  List<String> evidence() {
    List<String> gone =
        missing == 0
            ? List.of()
            : List.of(component + " lacks " + Words.count(missing, "pod") + " already");
    return Stream.of(unready, crashing, gone).flatMap(List::stream).toList();
  }

  Optional<String> cure() {
    if (!unready.isEmpty() || missing > 0) {
      return Optional.of("Bring back the pods of %s that are not Ready".formatted(component));
    }
    return crashing.isEmpty()
        ? Optional.empty()
        : Optional.of("Mend the pods of %s that keep crashing".formatted(component));
  }
}
