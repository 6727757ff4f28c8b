package io.hcpreconciler.store;

import com.google.common.collect.Sets;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.node.ObjectNode;

/** What one run has found so far. A cluster that has a result is done: this is the checkpoint. */
public final class Results {
  private final JdbcClient jdbc;
  private final long run;

  /**
   * The results that this process has written or read, by key. One takes a fraction of its JSON,
   * and parsing what was just written would slow every run. No other process writes this run's.
   */
  private final Map<String, ClusterReport> known = new ConcurrentHashMap<>();

  private final Map<ClusterId, Set<Input>> inputs = new ConcurrentHashMap<>();

  /** Stored beside the report's own fields. Releases before 0.2.0 stored none. */
  private record Read(@Nullable Set<Input> inputs) {}

  public Results(Database database, long run) {
    this.jdbc = database.jdbc();
    this.run = run;
  }

  /** Notes which inputs were read of a cluster. They are stored with its next result. */
  public void noteInputs(Cluster cluster) {
    inputs.put(cluster.id(), inputsOf(cluster));
  }

  public static Set<Input> inputsOf(Cluster cluster) {
    return Input.planned().stream().filter(cluster::has).collect(Sets.toImmutableEnumSet());
  }

  /** What was read of each cluster that {@link #all} has returned. */
  public Map<ClusterId, Set<Input>> inputs() {
    return Map.copyOf(inputs);
  }

  /** Replaces the cluster's result, and commits. */
  public void save(ClusterReport report) {
    ObjectNode tree = Json.mapper().valueToTree(report);
    String json =
        Json.mapper().writeValueAsString(tree.putPOJO("inputs", inputs.get(report.clusterId())));
    List<Object> row = List.of(json, run, key(report.clusterId()));
    if (jdbc.sql("UPDATE results SET report = ? WHERE run_id = ? AND cluster = ?")
            .params(row)
            .update()
        == 0) {
      jdbc.sql("INSERT INTO results (report, run_id, cluster) VALUES (?, ?, ?)")
          .params(row)
          .update();
    }
    known.put(key(report.clusterId()), report);
  }

  public void forget(ClusterId cluster) {
    jdbc.sql("DELETE FROM results WHERE run_id = ? AND cluster = ?")
        .params(run, key(cluster))
        .update();
  }

  /** Reads one row at a time: both engines would hold the JSON of a whole fleet otherwise. */
  public List<ClusterReport> all() {
    return jdbc
        .sql("SELECT cluster FROM results WHERE run_id = ?")
        .param(run)
        .query((row, number) -> row.getString(1))
        .list()
        .stream()
        .map(key -> known.computeIfAbsent(key, this::read))
        .sorted(Comparator.comparing(ClusterReport::clusterId))
        .toList();
  }

  private ClusterReport read(String key) {
    String json =
        jdbc.sql("SELECT report FROM results WHERE run_id = ? AND cluster = ?")
            .params(run, key)
            .query((row, number) -> row.getString(1))
            .single();
    ClusterReport report = Json.mapper().readValue(json, ClusterReport.class);
    Set<Input> read = Json.mapper().readValue(json, Read.class).inputs();
    if (read != null) {
      inputs.putIfAbsent(report.clusterId(), Sets.immutableEnumSet(read));
    }
    return report;
  }

  /** PostgreSQL cannot store a NUL, and a name in a file can have one. */
  public static String key(ClusterId cluster) {
    return cluster.key().replace("\0", "\\0");
  }
}
