package io.hcpreconciler.store;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Keeps the database from growing for ever. */
public final class Retention {
  /** No run lasts this long, so one that is still "running" was killed and never repeated. */
  private static final Duration LONGEST_RUN = Duration.ofDays(1);

  /** After this, a finding that no run has seen belongs to a cluster that is gone. */
  private static final Duration FORGET_AFTER = Duration.ofDays(30);

  private Retention() {}

  /** Keeps the newest runs, and as many again of those that changed something, for {@code undo}. */
  public static void prune(Database database, int keepRuns, Instant now) {
    var jdbc = database.jdbc();
    jdbc.update(
        "UPDATE runs SET status = 'abandoned' WHERE status = 'running' AND started_at < ?",
        now.minus(LONGEST_RUN).toEpochMilli());
    Set<Long> kept =
        new HashSet<>(
            jdbc.queryForList(
                "SELECT id FROM runs WHERE changes > 0 ORDER BY id DESC LIMIT ?",
                Long.class,
                keepRuns));
    Set<Long> unfinished = new Journal(database).unfinishedRuns();
    // One at a time and in one order, so that shards which prune together cannot deadlock.
    for (Long id :
        jdbc.queryForList(
            "SELECT id FROM runs ORDER BY id DESC OFFSET ? ROWS", Long.class, keepRuns)) {
      if (!kept.contains(id) && !unfinished.contains(id)) {
        jdbc.update("DELETE FROM runs WHERE id = ? AND status <> 'running'", id);
      }
    }
    jdbc.update(
        "DELETE FROM open_findings WHERE last_seen < ?", now.minus(FORGET_AFTER).toEpochMilli());
    jdbc.update("DELETE FROM outbox WHERE created_at < ?", now.minus(LONGEST_RUN).toEpochMilli());
    pruneBatch(database, now);
  }

  /**
   * Spring Batch's own records serve only to restart a run. Another shard may still be closing the
   * books of one that has just finished, so those go only when it has, or a day later.
   */
  private static void pruneBatch(Database database, Instant now) {
    var jdbc = database.jdbc();
    List<Long> instances =
        jdbc.queryForList(
            """
        SELECT DISTINCT e.job_instance_id
        FROM batch_job_execution e
        JOIN batch_job_execution_params p ON p.job_execution_id = e.job_execution_id
        LEFT JOIN runs r ON CAST(r.id AS VARCHAR) = p.parameter_value
        WHERE r.id IS NULL OR r.status = 'abandoned'
           OR (r.status = 'finished' AND (e.status = 'COMPLETED' OR r.finished_at < ?))
        ORDER BY 1
        """,
            Long.class,
            now.minus(LONGEST_RUN).toEpochMilli());
    String executions =
        "(SELECT job_execution_id FROM batch_job_execution WHERE job_instance_id = ?)";
    for (Long instance : instances) {
      database.atomically(
          () -> {
            jdbc.queryForList(
                "SELECT version FROM batch_job_instance WHERE job_instance_id = ? FOR UPDATE",
                instance);
            jdbc.update(
                "DELETE FROM batch_step_execution_context WHERE step_execution_id IN"
                    + " (SELECT step_execution_id FROM batch_step_execution WHERE job_execution_id IN "
                    + executions
                    + ")",
                instance);
            for (String table :
                List.of(
                    "batch_step_execution",
                    "batch_job_execution_context",
                    "batch_job_execution_params")) {
              jdbc.update(
                  "DELETE FROM " + table + " WHERE job_execution_id IN " + executions, instance);
            }
            jdbc.update("DELETE FROM batch_job_execution WHERE job_instance_id = ?", instance);
            jdbc.update("DELETE FROM batch_job_instance WHERE job_instance_id = ?", instance);
          });
    }
  }
}
