package io.hcpreconciler.snapshot;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * The UIDs that a hub serves at every address. Each is "" where the login may not read it. Stored
 * as JSON.
 *
 * @param uid that of the namespace kube-system
 * @param clusters those of the oldest HostedCluster in each namespace, which any login sees
 */
public record HubIdentity(String uid, String infrastructure, List<String> clusters) {
  public static final HubIdentity UNKNOWN = new HubIdentity("", "", List.of());

  private static final int MOST_REMEMBERED = 1_000;

  /** Whether the two are known to be different hubs. */
  public boolean contradicts(HubIdentity other) {
    if (!uid.isEmpty() && !other.uid.isEmpty()) {
      return !uid.equals(other.uid);
    }
    return !infrastructure.isEmpty() && !other.infrastructure.isEmpty() && !matches(other);
  }

  /** Whether the two are one hub, or one is a copy of the other. */
  public boolean matches(HubIdentity other) {
    if (!uid.isEmpty() && !other.uid.isEmpty()) {
      return uid.equals(other.uid);
    }
    return (!infrastructure.isEmpty() && infrastructure.equals(other.infrastructure))
        || !Collections.disjoint(clusters, other.clusters);
  }

  /** With what an earlier run, perhaps with wider rights, saw of the same hub. */
  public HubIdentity after(HubIdentity earlier) {
    return new HubIdentity(
        uid.isEmpty() ? earlier.uid : uid,
        infrastructure.isEmpty() ? earlier.infrastructure : infrastructure,
        Stream.concat(clusters.stream(), earlier.clusters.stream())
            .distinct()
            .limit(MOST_REMEMBERED)
            .toList());
  }
}
