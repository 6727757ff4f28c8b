package io.hcpreconciler.config;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.ClusterRef;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Words;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which clusters a run is about.
 *
 * @param namespace "" for every namespace
 * @param names each as a {@link ClusterRef}; empty for every cluster
 */
public record Selection(
    String namespace, Selector labels, List<String> names, @Nullable Shard shard) {
  public static final Selection ALL = new Selection("", Selector.EVERYTHING, List.of(), null);

  /**
   * A name that matches nothing is refused, unless a hub that was not read may hold it: a typing
   * mistake must not look like a clean fleet.
   */
  public List<Cluster> select(Collection<Cluster> outlines, List<Unread> unread) {
    List<ClusterRef> wanted = names.stream().map(ClusterRef::parse).toList();
    for (ClusterRef ref : wanted) {
      if (outlines.stream().noneMatch(ref::fits) && Unread.hubsThatMayHold(ref, unread).isEmpty()) {
        throw new BadInput("there is no cluster '" + ref.display() + "'" + hint(ref, outlines));
      }
    }
    return outlines.stream()
        .filter(cluster -> wanted.isEmpty() || wanted.stream().anyMatch(ref -> ref.fits(cluster)))
        .filter(this::includes)
        .toList();
  }

  /**
   * For a run that writes to several hubs: with each name's hub, so that it means one cluster
   * however long the run lasts.
   */
  public Selection pinned(Collection<Cluster> outlines, List<Unread> unread) {
    List<ClusterRef> all = outlines.stream().map(ClusterRef::of).toList();
    return withNames(
        names.stream()
            .map(ClusterRef::parse)
            .map(ref -> WriteTarget.of(ref, all, unread))
            .map(ClusterRef::display)
            .toList());
  }

  public Selection withNames(List<String> chosen) {
    return new Selection(namespace, labels, chosen, shard);
  }

  private static String hint(ClusterRef ref, Collection<Cluster> outlines) {
    List<String> hubs =
        outlines.stream()
            .flatMap(each -> Stream.ofNullable(each.hub().nameOrNull()))
            .distinct()
            .sorted()
            .toList();
    if (ref.hub() != null && outlines.stream().noneMatch(each -> ref.mayBeOn(each.hub()))) {
      return hubs.isEmpty()
          ? "; these files name no hub"
          : "; the clusters of this run are on "
              + Words.list(hubs)
              + ", as --context or --hub names them";
    }
    return outlines.stream()
        .filter(each -> ("/" + each.id().name()).endsWith("/" + ref.name()))
        .findFirst()
        .map(
            each ->
                "; did you mean "
                    + (ref.hub() == null ? each.id().name() : ClusterRef.of(each).display())
                    + "?")
        .orElse("");
  }

  /** Whether the user asked for some clusters only. The shards of a run cover all between them. */
  public boolean isNarrowed() {
    return !namespace.isEmpty() || !labels.isEmpty() || !names.isEmpty();
  }

  /** A namespace or labels pick HostedClusters, so either leaves standalone clusters out. */
  private boolean includes(Cluster cluster) {
    ClusterId id = cluster.id();
    return (namespace.isEmpty() || (id.isHosted() && id.name().startsWith(namespace + "/")))
        && (labels.isEmpty()
            || cluster
                .hostedCluster()
                .filter(hosted -> labels.matches(hosted.resource().labels()))
                .isPresent())
        && (shard == null || shard.holds(id));
  }
}
