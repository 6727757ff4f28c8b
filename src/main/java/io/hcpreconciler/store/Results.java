package io.hcpreconciler.store;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Json;
import java.util.Comparator;
import java.util.List;

/** What one run has found so far. A cluster that has a result is done: this is the checkpoint. */
public final class Results {
  private final Database database;
  private final long run;

  public Results(Database database, long run) {
    this.database = database;
    this.run = run;
  }

  /** Replaces the cluster's result. Joins the caller's transaction, if there is one. */
  public void save(ClusterReport report) {
    String json = Json.mapper().writeValueAsString(report);
    String cluster = key(report.clusterId());
    if (database
            .jdbc()
            .update(
                "UPDATE results SET report = ? WHERE run_id = ? AND cluster = ?",
                json,
                run,
                cluster)
        == 0) {
      database
          .jdbc()
          .update(
              "INSERT INTO results (run_id, cluster, report) VALUES (?, ?, ?)", run, cluster, json);
    }
  }

  public void forget(ClusterId cluster) {
    database
        .jdbc()
        .update("DELETE FROM results WHERE run_id = ? AND cluster = ?", run, key(cluster));
  }

  public List<ClusterReport> all() {
    return database
        .jdbc()
        .query(
            "SELECT report FROM results WHERE run_id = ?",
            (row, number) -> Json.mapper().readValue(row.getString(1), ClusterReport.class),
            run)
        .stream()
        .sorted(Comparator.comparing(ClusterReport::clusterId))
        .toList();
  }

  /** PostgreSQL cannot store a NUL, and a name in a file can have one. */
  static String key(ClusterId cluster) {
    return cluster.key().replace("\0", "\\0");
  }
}
