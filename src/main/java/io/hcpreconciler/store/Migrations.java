package io.hcpreconciler.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.support.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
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
  private static List<Runnable> steps(Engine engine, Connection held, Runnable hideCredentials) {
    return List.of(
        script(held, new ClassPathResource("db/V1__runs.sql")),
        script(held, new ClassPathResource("db/V2__journal.sql")),
        () -> ScriptUtils.executeSqlScript(held, batchTables(engine)),
        script(held, new ClassPathResource("db/V4__announcements.sql")),
        script(held, new ClassPathResource("db/V5__closed_findings.sql")),
        hideCredentials,
        script(held, new ClassPathResource("db/V7__alerts.sql")),
        script(held, new ClassPathResource("db/V8__hubs.sql")));
  }

  private static Runnable script(Connection held, Resource script) {
    return () -> ScriptUtils.executeSqlScript(held, script);
  }

  static void migrate(Engine engine, Connection held, JdbcClient jdbc) throws SQLException {
    held.setAutoCommit(false);
    engine.lockSchema(jdbc);
    Set<String> tables = OwnTables.find(engine, held);
    int version =
        tables.contains("schema_versions")
            ? jdbc.sql("SELECT COALESCE(MAX(version), 0) FROM schema_versions")
                .query(Integer.class)
                .single()
            : 0;
    List<Runnable> steps =
        steps(
            engine, held, tables.isEmpty() ? () -> {} : new StoredCredentials(engine, jdbc)::hide);
    if (version > steps.size()) {
      throw new BadInput(
          "%s has schema version %d, from a newer release; this one reads up to %d"
              .formatted(engine.description(), version, steps.size()));
    }
    for (Runnable step : steps.subList(version, steps.size())) {
      step.run();
      // After the first script, since `runs` is what marks the tables as ours after a kill.
      jdbc.sql("CREATE TABLE IF NOT EXISTS schema_versions (version INT PRIMARY KEY)").update();
      jdbc.sql("INSERT INTO schema_versions VALUES (?)").param(++version).update();
    }
    held.commit();
    held.setAutoCommit(true);
    if (tables.isEmpty()) {
      engine.sync(jdbc);
    }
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
