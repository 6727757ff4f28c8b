package io.hcpreconciler.cli;

import io.hcpreconciler.store.Database;
import java.util.Map;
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
    if (!state.isEmpty()) {
      return Database.open(state);
    } else if (temporaryByDefault) {
      return Database.temporary();
    }
    Map<String, String> environment = invocation.environment();
    String base = environment.getOrDefault("XDG_STATE_HOME", "");
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    return Database.open((base.isEmpty() ? home + "/.local/state" : base) + "/hcp-reconciler");
  }
}
