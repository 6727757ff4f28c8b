package io.hcpreconciler.store;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Keeps the database from growing for ever. */
public final class Retention {
  /** After this, a finding that no run has seen belongs to a cluster that is gone. */
  private static final Duration FINDINGS = Duration.ofDays(30);

  /** After this, a notice that the webhook has refused may no longer be true. */
  private static final Duration NOTICES = Duration.ofDays(1);

  /** How far back {@code history --since} can tell what was cured. */
  private static final Duration CLOSED_FINDINGS = Duration.ofDays(90);

  private Retention() {}

  /** Keeps the newest runs, and as many again of those that changed something, for {@code undo}. */
  public static void prune(Database database, int keepRuns, Instant now) {
    JdbcClient jdbc = database.jdbc();
    database.exclusively(
        () -> {
          jdbc.sql(
                  "UPDATE runs SET status = 'abandoned' WHERE status = 'running' AND COALESCE(kept_until, started_at + ?) < ?")
              .params(Runs.LONGEST.toMillis(), now.toEpochMilli())
              .update();
          OpenFindings open = new OpenFindings(database);
          open.forget(now.minus(FINDINGS));
          new ClosedFindings(database).prune(now.minus(CLOSED_FINDINGS));
          open.untell(Outbox.expire(database, now.minus(NOTICES)));
        });
    Set<Long> unfinished = new Journal(database).unfinishedRuns();
    // One at a time and in one order, so that shards which prune together cannot deadlock.
    jdbc
        .sql(
            """
            SELECT id FROM runs
            WHERE id NOT IN (SELECT id FROM runs ORDER BY id DESC LIMIT :keep)
              AND id NOT IN (SELECT id FROM runs WHERE changes > 0 ORDER BY id DESC LIMIT :keep)
            ORDER BY id DESC
            """)
        .param("keep", keepRuns)
        .query((row, number) -> row.getLong(1))
        .list()
        .stream()
        .filter(id -> !unfinished.contains(id))
        .forEach(
            id ->
                jdbc.sql("DELETE FROM runs WHERE id = ? AND status <> 'running'")
                    .param(id)
                    .update());
  }
}
