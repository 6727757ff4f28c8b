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

/** The table of runs. */
public final class Runs {
  private final Database database;

  public Runs(Database database) {
    this.database = database;
  }

  /** Resumes the interrupted run with these inputs if it is recent enough, or else starts one. */
  public StoredRun begin(
      String command, String inputs, @Nullable String shard, Instant now, Duration resumeWithin) {
    database.claim(inputs);
    var jdbc = database.jdbc();
    database.atomically(
        () -> {
          jdbc.update(
              "UPDATE runs SET status = 'abandoned' WHERE status = 'running' AND inputs = ? AND started_at <= ?",
              inputs,
              now.minus(resumeWithin).toEpochMilli());
          if (jdbc.update(
                  "UPDATE runs SET resumed = TRUE WHERE status = 'running' AND inputs = ?", inputs)
              == 0) {
            // Numbered here where nobody else can be, since H2 skips ahead after a crash.
            String id =
                database.platform().equals("h2")
                    ? "(SELECT COALESCE(MAX(id), 0) + 1 FROM runs)"
                    : "DEFAULT";
            jdbc.update(
                "INSERT INTO runs (id, command, inputs, shard, status, started_at) VALUES ("
                    + id
                    + ", ?, ?, ?, 'running', ?)",
                command,
                inputs,
                shard,
                now.toEpochMilli());
          }
        });
    return jdbc.query(
            "SELECT * FROM runs WHERE status = 'running' AND inputs = ?", Runs::run, inputs)
        .get(0);
  }

  public void finish(Report report) {
    Report.Summary summary = report.summary();
    database
        .jdbc()
        .update(
            "UPDATE runs SET status = 'finished', finished_at = ?, clusters = ?, errors = ?, warnings = ?, incomplete = ? WHERE id = ?",
            report.run().finishedAt().toEpochMilli(),
            summary.clusters(),
            summary.errors(),
            summary.warnings(),
            summary.incomplete(),
            report.run().id());
  }

  public Optional<StoredRun> find(long id) {
    return database.jdbc().query("SELECT * FROM runs WHERE id = ?", Runs::run, id).stream()
        .findFirst();
  }

  /** Newest first. */
  public List<StoredRun> all() {
    return database.jdbc().query("SELECT * FROM runs ORDER BY id DESC", Runs::run);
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
