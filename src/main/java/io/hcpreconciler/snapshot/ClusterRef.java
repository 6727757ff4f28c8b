package io.hcpreconciler.snapshot;

import org.jspecify.annotations.Nullable;

/**
 * A cluster as a person names it: {@code NS/NAME} on any hub, or {@code NS/NAME@HUB}. A cluster's
 * name holds no {@code @}, so a hub's may hold anything.
 */
public record ClusterRef(String name, @Nullable String hub) {
  public static ClusterRef parse(String text) {
    String[] parts = text.split("@", 2);
    return new ClusterRef(parts[0], parts.length == 1 ? null : parts[1]);
  }

  public static ClusterRef of(Cluster cluster) {
    return new ClusterRef(cluster.id().name(), cluster.hub().nameOrNull());
  }

  public boolean fits(Cluster cluster) {
    String its = cluster.id().name();
    // Files that nobody has validated may have an @ in a name.
    return (name.equals(its) && mayBeOn(cluster.hub())) || (hub != null && display().equals(its));
  }

  public boolean mayBeOn(Hub on) {
    return hub == null || on.isCalled(hub);
  }

  public String display() {
    return hub == null ? name : name + "@" + hub;
  }
}
