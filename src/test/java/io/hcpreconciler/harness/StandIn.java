package io.hcpreconciler.harness;

import java.util.List;

/** Plays a component that cannot run in a test. */
interface StandIn {
  /** The kinds whose changes call for a {@link #sync}. */
  List<Kind> watches();

  /** Whether the time has come for a {@link #sync}, with no change. */
  default boolean isDue() {
    return false;
  }

  /** Acts on the present state, after a change in a namespace, or in none if it is empty. */
  void sync(String namespace);
}
