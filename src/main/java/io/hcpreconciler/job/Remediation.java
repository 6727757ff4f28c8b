package io.hcpreconciler.job;

import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Results;
import io.hcpreconciler.store.StoredRun;

/** The step that {@code apply} adds between checking and rendering. */
public interface Remediation {
  /**
   * Acts on a run's results, and saves them again with their outcomes. It runs outside any
   * transaction, is never retried, and runs again when a killed run is resumed.
   */
  void run(Database database, StoredRun run, Results results);
}
