package io.hcpreconciler.config;

import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.BadInput;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which clusters a run is about.
 *
 * @param namespace "" for every namespace
 * @param names empty for every cluster
 */
public record Selection(
    String namespace, Selector labels, List<String> names, @Nullable Shard shard) {
  public static final Selection ALL = new Selection("", Selector.EVERYTHING, List.of(), null);

  /** A name that matches nothing is refused: a typing mistake must not look like a clean fleet. */
  public List<Cluster> select(Collection<Cluster> outlines) {
    for (String name : names) {
      if (outlines.stream().noneMatch(cluster -> cluster.id().name().equals(name))) {
        String hint =
            outlines.stream()
                .map(cluster -> cluster.id().name())
                .filter(known -> known.endsWith("/" + name))
                .findFirst()
                .map(known -> "; did you mean " + known + "?")
                .orElse("");
        throw new BadInput("there is no cluster '" + name + "'" + hint);
      }
    }
    return outlines.stream().filter(this::includes).toList();
  }

  /** Whether the user asked for some clusters only. The shards of a run cover all between them. */
  public boolean isNarrowed() {
    return !namespace.isEmpty() || !labels.isEmpty() || !names.isEmpty();
  }

  /** A namespace or labels pick HostedClusters, so either leaves standalone clusters out. */
  private boolean includes(Cluster cluster) {
    ClusterId id = cluster.id();
    return (names.isEmpty() || names.contains(id.name()))
        && (namespace.isEmpty() || (id.isHosted() && id.name().startsWith(namespace + "/")))
        && (labels.isEmpty()
            || cluster
                .hostedCluster()
                .filter(hosted -> labels.matches(hosted.resource().labels()))
                .isPresent())
        && (shard == null || shard.holds(id));
  }
}
