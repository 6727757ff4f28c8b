package io.hcpreconciler.store;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.jdbc.core.simple.JdbcClient;

/** What one run has found so far. A cluster that has a result is done: this is the checkpoint. */
public final class Results {
  private final JdbcClient jdbc;
  private final long run;

  /**
   * The latest of each cluster. Parsing what this process has just written would slow every short
   * run.
   */
  private final Map<String, Saved> saved = new ConcurrentHashMap<>();

  private record Saved(String json, ClusterReport report) {}

  public Results(Database database, long run) {
    this.jdbc = database.jdbc();
    this.run = run;
  }

  /** Replaces the cluster's result. Joins the caller's transaction, if there is one. */
  public void save(ClusterReport report) {
    String json = Json.mapper().writeValueAsString(report);
    saved.put(key(report.clusterId()), new Saved(json, report));
    List<Object> row = List.of(json, run, key(report.clusterId()));
    if (jdbc.sql("UPDATE results SET report = ? WHERE run_id = ? AND cluster = ?")
            .params(row)
            .update()
        == 0) {
      jdbc.sql("INSERT INTO results (report, run_id, cluster) VALUES (?, ?, ?)")
          .params(row)
          .update();
    }
  }

  public void forget(ClusterId cluster) {
    jdbc.sql("DELETE FROM results WHERE run_id = ? AND cluster = ?")
        .params(run, key(cluster))
        .update();
  }

  public List<ClusterReport> all() {
    return jdbc
        .sql("SELECT cluster, report FROM results WHERE run_id = ?")
        .param(run)
        .query((row, number) -> parse(row.getString(1), row.getString(2)))
        .list()
        .stream()
        .sorted(Comparator.comparing(ClusterReport::clusterId))
        .toList();
  }

  private ClusterReport parse(String cluster, String json) {
    Saved known = saved.get(cluster);
    return known != null && known.json().equals(json)
        ? known.report()
        : Json.mapper().readValue(json, ClusterReport.class);
  }

  /** PostgreSQL cannot store a NUL, and a name in a file can have one. */
  static String key(ClusterId cluster) {
    return cluster.key().replace("\0", "\\0");
  }
}
