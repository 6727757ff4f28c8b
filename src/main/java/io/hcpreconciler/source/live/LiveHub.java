package io.hcpreconciler.source.live;

import com.google.common.collect.Sets;
import io.hcpreconciler.finding.ReportedHub;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.EtcdRevision;
import io.hcpreconciler.snapshot.Hub;
import io.hcpreconciler.snapshot.HubIdentity;
import io.hcpreconciler.snapshot.HubMemory;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.RunFailure;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One hub of a run, with its listing or with the reason why it has none.
 *
 * @param key what its clusters have as their {@code management}
 */
record LiveHub(
    HubAccess access,
    Hub hub,
    String key,
    ClusterDiscovery.@Nullable Listing listing,
    @Nullable RuntimeException failure) {
  private static final String IN_CLUSTER = "in-cluster";

  static LiveHub list(HubAccess access, String namespace) {
    access.client().giveUpOnLoss(false);
    try {
      return of(
          access,
          ClusterDiscovery.take(access.management(), namespace, access.loader()::now),
          null);
    } catch (RunFailure | BadInput e) {
      return of(access, null, e);
    }
  }

  private static LiveHub of(
      HubAccess access,
      ClusterDiscovery.@Nullable Listing listing,
      @Nullable RuntimeException failure) {
    String name =
        Objects.requireNonNullElseGet(
            access.name(),
            () ->
                Stream.ofNullable(listing)
                    .flatMap(found -> found.outlines().stream())
                    .map(Cluster::id)
                    .filter(id -> !id.isHosted() && !id.name().equals(ClusterId.UNNAMED))
                    .map(ClusterId::name)
                    .findFirst()
                    .orElse(IN_CLUSTER));
    return new LiveHub(
        access,
        new Hub(name, Set.of(), Set.of(access.server())),
        access.server(),
        listing,
        failure);
  }

  /**
   * Reads from the two in turn, since only one etcd gives revisions in the order of the requests.
   */
  boolean isSameAs(LiveHub other) {
    if (listing == null || other.listing == null) {
      return false;
    }
    boolean mayBe =
        identity().matches(other.identity())
            || (access.server().equals(other.access.server())
                && !identity().contradicts(other.identity()));
    if (!mayBe) {
      return false;
    }
    EtcdRevision before = revisionNow();
    EtcdRevision between = other.revisionNow();
    return !between.isBehind(before) && !revisionNow().isBehind(between);
  }

  /** With the name and address of another context that leads to it. */
  LiveHub alsoAs(LiveHub other) {
    return new LiveHub(
        access,
        new Hub(
            hub.name(),
            Sets.union(hub.otherNames(), Set.of(other.hub.name())).immutableCopy(),
            Sets.union(hub.servers(), other.hub.servers()).immutableCopy()),
        key,
        listing,
        failure);
  }

  LiveHub under(HubMemory.Key known) {
    return new LiveHub(
        access,
        new Hub(
            hub.name(),
            hub.otherNames(),
            Sets.union(hub.servers(), known.servers()).immutableCopy()),
        known.management(),
        listing,
        failure);
  }

  LiveHub failed(RuntimeException why) {
    return new LiveHub(access, hub, key, null, why);
  }

  HubIdentity identity() {
    return listing == null ? HubIdentity.UNKNOWN : listing.identity();
  }

  /** Of one that was listed. */
  HubMemory.Contact contact() {
    return new HubMemory.Contact(
        hub.name(),
        access.server(),
        identity(),
        Objects.requireNonNull(listing).revision(),
        this::revisionNow);
  }

  List<Cluster> outlines() {
    return Stream.ofNullable(listing)
        .flatMap(found -> found.outlines().stream())
        .map(
            each -> new Cluster(each.id().at(key), each.uid(), each.now(), each.readings()).on(hub))
        .toList();
  }

  boolean listsEveryNamespace() {
    return listing != null && listing.everywhere().isPresent();
  }

  /** Those of every namespace, if it lists them. */
  List<ClusterId> everywhere() {
    return Stream.ofNullable(listing)
        .flatMap(found -> found.everywhere().stream())
        .flatMap(List::stream)
        .map(id -> id.at(key))
        .toList();
  }

  /** Present if it could not be listed, or has been lost since. */
  Optional<Unread> unread() {
    return Optional.ofNullable(failure)
        .map(e -> String.valueOf(e.getMessage()))
        .or(() -> access.client().loss().map(access.management()::describeLoss))
        .map(why -> new Unread("context " + access.context(), null, why, hub.name(), key));
  }

  ReportedHub reported() {
    String uid = identity().uid();
    return new ReportedHub(
        hub.name(), key, uid.isEmpty() ? null : uid, listing == null ? null : listing.revision());
  }

  private EtcdRevision revisionNow() {
    return ClusterDiscovery.revisionNow(
        access.management(), Objects.requireNonNull(listing), access.loader()::now);
  }
}
