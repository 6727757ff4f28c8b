package io.hcpreconciler.cli;

import io.hcpreconciler.store.Database;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.dao.DataAccessException;
import org.springframework.transaction.TransactionException;
import picocli.CommandLine.Option;

/** Where runs, findings and the journal are kept. */
final class StateOption {
  @Option(
      names = "--state",
      paramLabel = "DIR|URL",
      description =
          "A folder for H2, or a jdbc:postgresql: URL. Default: $XDG_STATE_HOME/hcp-reconciler; with --from, temporary.")
  String state = "";

  Database open(Invocation invocation, boolean temporaryByDefault) {
    return state.isEmpty() && temporaryByDefault
        ? Database.temporary()
        : Database.open(place(invocation));
  }

  /** Empty if no run has kept state there. Then nothing is created. */
  <T> Optional<T> withExisting(Invocation invocation, Function<Database, T> use) {
    if (Database.isAbsent(place(invocation))) {
      return Optional.empty();
    }
    try (Database database = Database.open(place(invocation))) {
      try {
        return Optional.of(use.apply(database));
      } catch (DataAccessException | TransactionException e) {
        throw database.failure(e);
      }
    }
  }

  private String place(Invocation invocation) {
    if (!state.isEmpty()) {
      return state;
    }
    Map<String, String> environment = invocation.environment();
    String base = environment.getOrDefault("XDG_STATE_HOME", "");
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return (base.isEmpty() ? home + "/.local/state" : base) + "/hcp-reconciler";
  }
}
