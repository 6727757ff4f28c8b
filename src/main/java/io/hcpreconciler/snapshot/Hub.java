package io.hcpreconciler.snapshot;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The management cluster that a cluster was found on.
 *
 * @param name "" for files that name none
 * @param servers the addresses that it is known by. A waiver's fingerprint may be made with any.
 */
public record Hub(String name, Set<String> servers) {
  public static final Hub UNNAMED = named("");

  public static Hub named(String name) {
    return new Hub(name, Set.of());
  }

  public @Nullable String nameOrNull() {
    return name.isEmpty() ? null : name;
  }
}
