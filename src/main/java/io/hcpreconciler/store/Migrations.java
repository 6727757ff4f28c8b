package io.hcpreconciler.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.support.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.init.ScriptUtils;

/**
 * Brings a database to the current schema. Flyway would do this too, but takes longer to start than
 * a whole check of files does.
 */
final class Migrations {
  private Migrations() {}

  /** Version N is entry N. Add to the end, and never change a script that has been released. */
  private static List<Resource> scripts(Engine engine) {
    return List.of(
        new ClassPathResource("db/V1__runs.sql"),
        new ClassPathResource("db/V2__journal.sql"),
        batchTables(engine),
        new ClassPathResource("db/V4__announcements.sql"),
        new ClassPathResource("db/V5__closed_findings.sql"));
  }

  static void migrate(Engine engine, Connection held, JdbcClient jdbc) throws SQLException {
    held.setAutoCommit(false);
    engine.lockSchema(jdbc);
    int version =
        OwnTables.find(engine, held).contains("schema_versions")
            ? jdbc.sql("SELECT COALESCE(MAX(version), 0) FROM schema_versions")
                .query(Integer.class)
                .single()
            : 0;
    List<Resource> scripts = scripts(engine);
    if (version > scripts.size()) {
      throw new BadInput(
          "%s has schema version %d, from a newer release; this one reads up to %d"
              .formatted(engine.description(), version, scripts.size()));
    }
    for (Resource script : scripts.subList(version, scripts.size())) {
      ScriptUtils.executeSqlScript(held, script);
      // After the first script, since `runs` is what marks the tables as ours after a kill.
      jdbc.sql("CREATE TABLE IF NOT EXISTS schema_versions (version INT PRIMARY KEY)").update();
      jdbc.sql("INSERT INTO schema_versions VALUES (?)").param(++version).update();
    }
    held.commit();
    held.setAutoCommit(true);
  }

  /**
   * Spring Batch's script, with our prefix and safe to repeat. Its constraints lose their names,
   * which another application's tables in the same schema would have too.
   */
  private static Resource batchTables(Engine engine) {
    try {
      return new ByteArrayResource(
          new ClassPathResource(
                  "org/springframework/batch/core/schema-" + engine.platform() + ".sql")
              .getContentAsString(UTF_8)
              .replace("BATCH_", Database.BATCH_PREFIX)
              .replaceAll("CREATE (TABLE|SEQUENCE)", "$0 IF NOT EXISTS")
              .replaceAll("constraint \\w+", "")
              .getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
