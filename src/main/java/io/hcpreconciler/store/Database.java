package io.hcpreconciler.store;

import com.zaxxer.hikari.HikariDataSource;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.RunFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.init.ScriptException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The open state database, at the current schema. */
public final class Database implements AutoCloseable {
  private static final int CONNECTIONS = 4;

  private final Engine engine;
  private final Connection held;
  private final HikariDataSource pool = new HikariDataSource();

  private final PlatformTransactionManager transactions;
  private final JdbcTemplate jdbc;

  private Database(Engine engine, Connection held) {
    this.engine = engine;
    this.held = held;
    pool.setJdbcUrl(engine.url());
    pool.setMaximumPoolSize(CONNECTIONS);
    transactions = new DataSourceTransactionManager(pool);
    jdbc = new JdbcTemplate(pool);
  }

  /** Opens a folder with H2, or a JDBC URL with PostgreSQL. */
  public static Database open(String state) {
    return open(isUrl(state) ? new Postgres(state) : new H2Folder(Path.of(state)));
  }

  /** Whether it is a folder in which no run has kept state. */
  public static boolean isAbsent(String state) {
    return !isUrl(state) && Files.notExists(Path.of(state, "state.mv.db"));
  }

  private static boolean isUrl(String state) {
    return state.matches("(jdbc:|postgres(ql)?://).*");
  }

  public static Database temporary() {
    return open(new H2Memory());
  }

  private static Database open(Engine engine) {
    Connection held = null;
    try {
      held = engine.connect();
      Migrations.migrate(engine, held);
      return new Database(engine, held);
    } catch (SQLException | ScriptException e) {
      release(engine, held);
      throw failure(engine, e);
    } catch (RuntimeException e) {
      release(engine, held);
      throw e;
    }
  }

  public DataSource dataSource() {
    return pool;
  }

  public PlatformTransactionManager transactions() {
    return transactions;
  }

  public String platform() {
    return engine.platform();
  }

  /** All of it is committed, or none. */
  public void atomically(Runnable work) {
    new TransactionTemplate(transactions).executeWithoutResult(status -> work.run());
  }

  /** Returns once all that is committed would survive a power cut. */
  public synchronized void sync() {
    try {
      engine.sync(held);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  public RunFailure failure(Throwable cause) {
    return failure(engine, cause);
  }

  JdbcTemplate jdbc() {
    return jdbc;
  }

  synchronized void claim(String inputs) {
    try {
      engine.claim(held, inputs);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    pool.close();
    try {
      engine.beforeClose(held);
    } catch (SQLException e) {
      // Only housekeeping failed, and the next run does it again.
    }
    release(engine, held);
  }

  private static RunFailure failure(Engine engine, Throwable cause) {
    return new RunFailure(
        engine.description() + " failed: " + Failures.describe(cause) + "; run again to resume",
        cause);
  }

  private static void release(Engine engine, @Nullable Connection held) {
    try (engine) {
      if (held != null) {
        held.close();
      }
    } catch (SQLException e) {
      // All that matters was committed earlier.
    }
  }
}
