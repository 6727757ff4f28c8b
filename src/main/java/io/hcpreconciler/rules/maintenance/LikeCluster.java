package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Version;
import io.hcpreconciler.scheduling.Capacity;
import io.hcpreconciler.scheduling.ControlPlanePods;
import io.hcpreconciler.scheduling.Occupancy;
import io.hcpreconciler.snapshot.Cluster;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A cluster of the fleet whose control plane stands for that of a new one.
 *
 * @param isLowerBound whether it has single replicas, where the new one is highly available
 */
record LikeCluster(String name, List<Capacity.Component> components, boolean isLowerBound) {
  record Candidate(String name, HostedCluster hosted, Collection<List<PlacedPod>> components) {
    int pods() {
      return components.stream().mapToInt(List::size).sum();
    }
  }

  /** The control planes that run. */
  static List<Candidate> candidates(Occupancy occupancy) {
    return occupancy.host().hosted().stream()
        .filter(cluster -> cluster.deletingSince().isEmpty())
        .map(cluster -> candidate(cluster, occupancy))
        .filter(each -> each.hosted.hasBeenAvailable() && each.pods() > 0)
        .toList();
  }

  /** Of those most alike, the middle one by memory, since one busy tenant would mislead. */
  static Optional<LikeCluster> of(
      HostedCluster added, List<Candidate> candidates, Occupancy occupancy) {
    Comparator<Candidate> likeness =
        Comparator.comparing((Candidate each) -> each.hosted.isInstalled())
            .thenComparing(
                each ->
                    each.hosted.hasHighlyAvailableControlPlane()
                        == added.hasHighlyAvailableControlPlane())
            .thenComparing(each -> each.hosted.platform() == added.platform())
            .thenComparing(each -> minorOf(each.hosted).equals(minorOf(added)));

    return candidates.stream()
        .max(likeness)
        .map(
            best -> {
              List<LikeCluster> alike =
                  candidates.stream()
                      .filter(each -> likeness.compare(each, best) == 0)
                      .map(each -> sized(each, added, occupancy))
                      .sorted(Comparator.comparingLong(like -> Capacity.memoryOf(like.components)))
                      .toList();
              return alike.get(alike.size() / 2);
            });
  }

  /** Jobs come and go, and a KubeVirt worker is no part of the control plane. */
  private static Candidate candidate(Cluster cluster, Occupancy occupancy) {
    HostedCluster hosted = cluster.hostedCluster().orElseThrow();
    return new Candidate(
        cluster.id().name(),
        hosted,
        occupancy.in(hosted.controlPlaneNamespace()).stream()
            .filter(
                pod ->
                    pod.owner().filter(Pod.Owner::replacesPods).isPresent()
                        && !pod.isVirtualMachine())
            .collect(Collectors.groupingBy(PlacedPod::component, TreeMap::new, Collectors.toList()))
            .values());
  }

  private static LikeCluster sized(Candidate like, HostedCluster added, Occupancy occupancy) {
    // A rollout has a pod too many.
    int most =
        Math.min(
            new ControlPlanePods(added).replicas(), new ControlPlanePods(like.hosted).replicas());
    return new LikeCluster(
        like.name,
        like.components.stream()
            .map(
                pods ->
                    Capacity.Component.like(pods.get(0), Math.min(most, pods.size()), occupancy))
            .toList(),
        most < new ControlPlanePods(added).replicas());
  }

  private static String minorOf(HostedCluster hosted) {
    return Version.of(hosted.version()).map(Version::minorRelease).orElse("");
  }
}
