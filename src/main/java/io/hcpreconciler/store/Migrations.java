package io.hcpreconciler.store;

import io.hcpreconciler.support.BadInput;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ScriptUtils;

/**
 * Brings a database to the current schema. Flyway would do this too, but takes longer to start than
 * a whole check of files does.
 */
final class Migrations {
  /** Version N is entry N. Add to the end, and never change a script that has been released. */
  private static final List<String> SCRIPTS = List.of("db/V1__runs.sql", "db/V2__journal.sql");

  private Migrations() {}

  static void migrate(Engine engine, Connection held) throws SQLException {
    held.setAutoCommit(false);
    engine.lockSchema(held);
    try (Statement statement = held.createStatement()) {
      statement.execute("CREATE TABLE IF NOT EXISTS schema_versions (version INT PRIMARY KEY)");
      int version;
      try (ResultSet row =
          statement.executeQuery("SELECT COALESCE(MAX(version), 0) FROM schema_versions")) {
        row.next();
        version = row.getInt(1);
      }
      if (version > SCRIPTS.size()) {
        throw new BadInput(
            engine.description()
                + " has schema version "
                + version
                + ", from a newer release; this one reads up to "
                + SCRIPTS.size());
      }
      if (version == 0) {
        // Spring Batch's script cannot be repeated, so clear what a killed first run left.
        run(held, "org/springframework/batch/core/schema-drop-" + engine.platform() + ".sql");
        run(held, "org/springframework/batch/core/schema-" + engine.platform() + ".sql");
      }
      for (; version < SCRIPTS.size(); version++) {
        run(held, SCRIPTS.get(version));
        statement.execute("INSERT INTO schema_versions VALUES (" + (version + 1) + ")");
      }
    }
    held.commit();
    held.setAutoCommit(true);
  }

  private static void run(Connection held, String script) {
    ScriptUtils.executeSqlScript(held, new ClassPathResource(script));
  }
}
