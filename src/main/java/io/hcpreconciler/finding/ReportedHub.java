package io.hcpreconciler.finding;

import io.hcpreconciler.snapshot.EtcdRevision;
import org.jspecify.annotations.Nullable;

/**
 * A hub of a run, with what {@code merge} and {@code apply} need to know it at another address.
 *
 * @param uid that of its namespace kube-system, if the login may read it
 * @param revision null if it could not be listed
 */
public record ReportedHub(
    String name, String management, @Nullable String uid, @Nullable EtcdRevision revision) {
  /** Whether it can be the earlier one, and not a copy of it, provided that their UIDs agree. */
  public boolean follows(ReportedHub earlier) {
    return revision != null && earlier.revision != null && revision.follows(earlier.revision);
  }
}
