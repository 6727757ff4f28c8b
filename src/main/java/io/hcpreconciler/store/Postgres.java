package io.hcpreconciler.store;

import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.RunFailure;
import io.hcpreconciler.support.StateLocked;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.springframework.jdbc.core.simple.JdbcClient;

/** State that several shards share. Not a record, so that it never prints its URL. */
final class Postgres implements Engine {
  /** Without one, the driver waits for ever for a server that has gone silent. */
  private static final Duration ANSWER_WITHIN = Duration.ofSeconds(30);

  private final String url;

  Postgres(String url) {
    if (!url.startsWith("jdbc:postgresql:")) {
      throw new BadInput("--state takes a folder or a jdbc:postgresql: URL");
    }
    if (url.matches("jdbc:postgresql://[^/?]*@.*")) {
      throw new BadInput(
          "the JDBC URL takes its login as ?user=...&password=..., not before the host");
    }
    this.url = url;
  }

  @Override
  public String url() {
    return url;
  }

  @Override
  public Properties defaults() {
    Properties defaults = new Properties();
    defaults.setProperty("socketTimeout", String.valueOf(ANSWER_WITHIN.toSeconds()));
    defaults.setProperty("tcpKeepAlive", "true");
    return defaults;
  }

  /** Or the server would keep the locks of a run that was cut off from it for two hours. */
  @Override
  public Optional<String> sessionSettings() {
    return Optional.of(
        "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3");
  }

  @Override
  public String description() {
    return "the PostgreSQL state database";
  }

  @Override
  public String platform() {
    return "postgresql";
  }

  @Override
  public String howToKeepApart() {
    return "run CREATE SCHEMA hcp_reconciler there, and add currentSchema=hcp_reconciler to the URL's parameters";
  }

  @Override
  public Connection connect() {
    try {
      return DriverManager.getConnection(url, defaults());
    } catch (SQLException e) {
      String cause = String.valueOf(e.getMessage());
      String state = Objects.requireNonNullElse(e.getSQLState(), "");
      if (cause.contains(url)) {
        throw new BadInput("the JDBC URL in --state is not valid");
      }
      // A login that is refused, or a database that does not exist, will not mend itself.
      String message = "cannot open " + description() + ": " + cause;
      throw state.startsWith("28") || state.startsWith("3D") || state.equals("08004")
          ? new BadInput(message)
          : new RunFailure(message);
    }
  }

  /** The lock goes with the connection, so a killed run leaves none behind. */
  @Override
  public void claim(JdbcClient held, String inputs) {
    if (!held.sql("SELECT pg_try_advisory_lock(hashtextextended(?, 0))")
        .param(inputs)
        .query(Boolean.class)
        .single()) {
      throw new StateLocked(
          description()
              + " is locked by another run with the same options; try again when it ends");
    }
  }

  @Override
  public void lockSchema(JdbcClient held) {
    held.sql("SELECT pg_advisory_xact_lock(hashtextextended('hcp-reconciler schema', 0))")
        .query()
        .singleRow();
  }
}
