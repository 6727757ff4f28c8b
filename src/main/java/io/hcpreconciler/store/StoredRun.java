package io.hcpreconciler.store;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.support.KebabCase;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One run, as the history has it. */
public record StoredRun(
    long id,
    String command,
    @Nullable String shard,
    Status status,
    Instant startedAt,
    @Nullable Instant finishedAt,
    boolean resumed,
    Report.Summary summary) {
  /** How far a run got. */
  public enum Status implements KebabCase {
    /** Or killed, and waiting to be resumed. */
    RUNNING,
    FINISHED,
    /** Interrupted, and too old to resume. */
    ABANDONED
  }
}
