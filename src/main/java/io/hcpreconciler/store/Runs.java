package io.hcpreconciler.store;

import io.hcpreconciler.finding.Report;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The table of runs. */
public final class Runs {
  /** No run lasts this long, so one that still says "running" by then was killed. */
  public static final Duration LONGEST = Duration.ofDays(1);

  private final Database database;
  private final JdbcClient jdbc;

  public Runs(Database database) {
    this.database = database;
    this.jdbc = database.jdbc();
  }

  /** Resumes the interrupted run with these inputs if it is recent enough, or else starts one. */
  public StoredRun begin(
      String command, String inputs, @Nullable String shard, Instant now, Duration resumeWithin) {
    database.claim(inputs);
    String running = " WHERE status = 'running' AND inputs = ?";
    // Numbered here where nobody else can be, since H2 skips ahead after a crash.
    String id =
        database.platform().equals("h2")
            ? "(SELECT COALESCE(MAX(id), 0) + 1 FROM runs)"
            : "DEFAULT";
    database.atomically(
        () -> {
          jdbc.sql("UPDATE runs SET status = 'abandoned'" + running + " AND started_at <= ?")
              .params(inputs, now.minus(resumeWithin).toEpochMilli())
              .update();
          if (jdbc.sql("UPDATE runs SET resumed = TRUE" + running).param(inputs).update() == 0) {
            jdbc.sql(
                    "INSERT INTO runs (id, command, inputs, shard, status, started_at) VALUES ("
                        + id
                        + ", ?, ?, ?, 'running', ?)")
                .params(command, inputs)
                .param(shard)
                .param(now.toEpochMilli())
                .update();
          }
          // Stored, because runs with other options prune the database too.
          jdbc.sql("UPDATE runs SET kept_until = GREATEST(started_at + ?, ?)" + running)
              .params(resumeWithin.toMillis(), now.plus(LONGEST).toEpochMilli(), inputs)
              .update();
        });
    return jdbc.sql("SELECT * FROM runs" + running).param(inputs).query(Runs::run).single();
  }

  public void finish(Report report) {
    Report.Summary summary = report.summary();
    jdbc.sql(
            "UPDATE runs SET status = 'finished', finished_at = ?, clusters = ?, errors = ?, warnings = ?, incomplete = ? WHERE id = ?")
        .params(
            report.run().finishedAt().toEpochMilli(),
            summary.clusters(),
            summary.errors(),
            summary.warnings(),
            summary.incomplete(),
            report.run().id())
        .update();
  }

  public Optional<StoredRun> find(long id) {
    return jdbc.sql("SELECT * FROM runs WHERE id = ?").param(id).query(Runs::run).optional();
  }

  /** When the last run of this shard, or of no shard, came to its end. */
  public Optional<Instant> lastFinished(@Nullable String shard) {
    return jdbc.sql(
            "SELECT MAX(finished_at) FROM runs WHERE status = 'finished' AND COALESCE(shard, '') = ?")
        .param(shard == null ? "" : shard)
        .query(Long.class)
        .optional()
        .map(Runs::seconds);
  }

  /** Newest first. */
  public List<StoredRun> all() {
    return jdbc.sql("SELECT * FROM runs ORDER BY id DESC").query(Runs::run).list();
  }

  private static StoredRun run(ResultSet row, int number) throws SQLException {
    long finished = row.getLong("finished_at");
    return new StoredRun(
        row.getLong("id"),
        row.getString("command"),
        row.getString("shard"),
        StoredRun.Status.valueOf(row.getString("status").toUpperCase(Locale.ROOT)),
        seconds(row.getLong("started_at")),
        finished == 0 ? null : seconds(finished),
        row.getBoolean("resumed"),
        new Report.Summary(
            row.getInt("clusters"),
            row.getInt("errors"),
            row.getInt("warnings"),
            row.getInt("incomplete"),
            row.getInt("changes")));
  }

  static Instant seconds(long millis) {
    return Instant.ofEpochSecond(millis / 1000);
  }
}
