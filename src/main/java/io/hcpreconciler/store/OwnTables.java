package io.hcpreconciler.store;

import io.hcpreconciler.support.BadInput;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Tells our tables from another application's that have the same names. It asks only the catalogue,
 * so it reads no table that may be somebody else's.
 */
final class OwnTables {
  /** Each table, with columns that it has in every version. */
  private static final Map<String, Set<String>> COLUMNS =
      Map.ofEntries(
          Map.entry(
              "runs", Set.of("command", "inputs", "shard", "resumed", "clusters", "incomplete")),
          Map.entry("results", Set.of("run_id", "cluster", "report")),
          Map.entry("open_findings", Set.of("fingerprint", "notice", "given_up")),
          Map.entry("outbox", Set.of("shard", "notice")),
          Map.entry("treatments", Set.of("intake", "ending")),
          Map.entry("changes", Set.of("treatment", "intent")),
          Map.entry("budget_lock", Set.of("id")),
          Map.entry("hcp_closed_findings", Set.of("fingerprint", "closure")),
          Map.entry("hcp_closed_horizon", Set.of("unrecorded_until")),
          Map.entry("schema_versions", Set.of("version")),
          Map.entry("hcp_alerts", Set.of("id", "alert")),
          Map.entry("hcp_hubs", Set.of("management", "uids")));

  private OwnTables() {}

  /** Those that exist. Throws {@link BadInput} if one of our names is taken. */
  static Set<String> find(Engine engine, Connection held) throws SQLException {
    Map<String, Set<String>> tables = withOurNames(engine, held);
    // The columns of some say little. `runs` is made first, so without it none is ours.
    boolean used = isOurs("runs", tables);
    List<String> foreign =
        tables.keySet().stream().filter(name -> !used || !isOurs(name, tables)).toList();
    if (!foreign.isEmpty()) {
      throw new BadInput(
          "%s has tables that are not ours under names that we need: %s. Nothing was changed; %s"
              .formatted(
                  engine.description(), String.join(", ", foreign), engine.howToKeepApart()));
    }
    return tables.keySet();
  }

  private static boolean isOurs(String name, Map<String, Set<String>> tables) {
    return tables.getOrDefault(name, Set.of()).containsAll(COLUMNS.getOrDefault(name, Set.of()));
  }

  private static Map<String, Set<String>> withOurNames(Engine engine, Connection held)
      throws SQLException {
    String schema = held.getSchema();
    if (schema == null) {
      throw new BadInput(
          engine.description()
              + " has no schema that this user may use; create the one that currentSchema names");
    }
    DatabaseMetaData catalogue = held.getMetaData();
    Map<String, Set<String>> tables = new TreeMap<>();
    try (ResultSet column = catalogue.getColumns(null, schema, "%", "%")) {
      while (column.next()) {
        String stored = column.getString("TABLE_NAME");
        String name = stored.toLowerCase(Locale.ROOT);
        // The schema was taken as a pattern, and a quoted "Runs" is another table than runs.
        if (schema.equals(column.getString("TABLE_SCHEM"))
            && (catalogue.storesUpperCaseIdentifiers() || stored.equals(name))
            && (COLUMNS.containsKey(name) || name.startsWith(Database.BATCH_PREFIX))) {
          tables
              .computeIfAbsent(name, table -> new HashSet<>())
              .add(column.getString("COLUMN_NAME").toLowerCase(Locale.ROOT));
        }
      }
    }
    return tables;
  }
}
