package io.hcpreconciler.history;

import io.hcpreconciler.snapshot.ClusterRef;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The hubs that a page of history speaks of. One is named once, and several with each cluster. */
final class HubNames {
  /** By {@code management}, which is "" for files. */
  private final Map<String, Optional<String>> names = new HashMap<>();

  /** A hub that only an earlier release has seen has no name. */
  void add(@Nullable String management, @Nullable String name) {
    names.put(management == null ? "" : management, Optional.ofNullable(name));
  }

  Optional<String> heading() {
    return names.size() == 1
        ? names.values().iterator().next().map(name -> "Hub: " + name)
        : Optional.empty();
  }

  String title(String cluster, @Nullable String management) {
    return names.size() < 2 || management == null
        ? cluster
        : names
            .getOrDefault(management, Optional.empty())
            .map(hub -> new ClusterRef(cluster, hub).display())
            .orElse(cluster + " on " + management);
  }
}
