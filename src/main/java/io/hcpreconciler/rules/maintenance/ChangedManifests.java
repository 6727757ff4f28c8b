package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** A pull request's manifests, sorted by what they would do to a fleet. */
public final class ChangedManifests {
  private final Map<ClusterId, List<Resource>> changing = new TreeMap<>();
  private final Set<String> existing = new TreeSet<>();
  private final List<Cluster> added = new ArrayList<>();
  private final List<Cluster> unattached = new ArrayList<>();
  private boolean upgradesAny;

  /** {@code fleet} may be outlines. */
  public ChangedManifests(List<Cluster> fleet, List<Cluster> manifests) {
    for (Cluster manifest : manifests) {
      List<Cluster> namesakes =
          fleet.stream()
              .filter(
                  live ->
                      live.hostedCluster().isPresent()
                          && live.id().name().equals(manifest.id().name()))
              .toList();
      boolean hasOwner = !namesakes.isEmpty();
      for (Resource object :
          ClusterChange.INPUTS.stream()
              .flatMap(input -> manifest.ifSeen(input).stream())
              .toList()) {
        // A pool stays with the cluster that has it, whichever its manifest now names.
        List<Cluster> holders =
            fleet.stream().filter(live -> held(live, object).isPresent()).toList();
        (holders.isEmpty() ? namesakes : holders).forEach(live -> take(live, object));
        hasOwner |= !holders.isEmpty() && manifest.hostedCluster().isEmpty();
      }
      if (!hasOwner) {
        (manifest.id().isHosted() ? added : unattached).add(manifest);
      }
    }
  }

  private static Optional<Resource> held(Cluster live, Resource manifest) {
    return Input.in(Input.Place.SPEC).stream()
        .flatMap(input -> ClusterChange.namesake(live.ifSeen(input), manifest).stream())
        .findFirst();
  }

  private void take(Cluster live, Resource manifest) {
    existing.add(live.id().name());
    Optional<Resource> old = held(live, manifest);
    ClusterChange.Edit edit =
        new ClusterChange.Edit(
            old, old.map(each -> ClusterChange.applied(each, manifest)).orElse(manifest));
    if (old.isEmpty() || edit.alters("")) {
      changing.computeIfAbsent(live.id(), any -> new ArrayList<>()).add(manifest);
      upgradesAny |= edit.isOf(Kind.HOSTED_CLUSTER) && edit.alters(NodePool.RELEASE);
    }
  }

  /** The clusters that may change, which are all that need to be read. */
  public List<ClusterId> changing() {
    return List.copyOf(changing.keySet());
  }

  List<Resource> of(ClusterId cluster) {
    return changing.getOrDefault(cluster, List.of());
  }

  /** The names of all that the fleet has, changed or not. */
  Set<String> existing() {
    return existing;
  }

  /** The hosted clusters that the fleet lacks. */
  public List<Cluster> added() {
    return added;
  }

  /** Objects for the inside of a cluster, where the files do not say which. */
  List<Cluster> unattached() {
    return unattached;
  }

  /** Whether a control plane's release may change. */
  public boolean upgradesAny() {
    return upgradesAny;
  }
}
