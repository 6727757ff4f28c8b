package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.snapshot.Cluster;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The releases that a control plane and its pools are to take.
 *
 * @param ofPools by name; a pool that stays is absent
 */
record Move(Optional<Release> ofCluster, Map<String, Release> ofPools) {
  /** Of all that is not there yet. */
  static Move to(Release target, Cluster cluster) {
    return new Move(
        cluster.hostedCluster().filter(target::changes).map(any -> target),
        cluster.nodePools().stream()
            .filter(target::changes)
            .collect(Collectors.toMap(NodePool::name, any -> target)));
  }

  /** Without the releases that only a digest names. */
  static Move in(ClusterChange change) {
    Map<String, Release> pools = new TreeMap<>();
    change
        .of(Kind.NODE_POOL)
        .forEach(edit -> target(edit).ifPresent(release -> pools.put(edit.to().name(), release)));
    return new Move(change.of(Kind.HOSTED_CLUSTER).findFirst().flatMap(Move::target), pools);
  }

  static Optional<Release> target(ClusterChange.Edit edit) {
    return edit.alters(NodePool.RELEASE)
        ? Release.of(NodePool.releaseImage(edit.to()))
        : Optional.empty();
  }

  Optional<Release> of(NodePool pool) {
    return Optional.ofNullable(ofPools.get(pool.name()));
  }

  /** The control plane's, or else a pool's. */
  Optional<Release> any() {
    return ofCluster.or(() -> ofPools.values().stream().findFirst());
  }
}
