package io.hcpreconciler.snapshot;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The management cluster that a cluster was found on.
 *
 * @param name "" for files that name none
 * @param otherNames those of the run's other contexts that lead to it
 * @param servers the addresses that it is known by. A waiver's fingerprint may be made with any.
 */
public record Hub(String name, Set<String> otherNames, Set<String> servers) {
  public static final Hub UNNAMED = named("");

  public static Hub named(@Nullable String name) {
    return new Hub(name == null ? "" : name, Set.of(), Set.of());
  }

  public boolean isCalled(String wanted) {
    return !wanted.isEmpty() && (name.equals(wanted) || otherNames.contains(wanted));
  }

  public @Nullable String nameOrNull() {
    return name.isEmpty() ? null : name;
  }
}
