package io.hcpreconciler.cli;

import io.hcpreconciler.config.ConfigFile;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.catalog.Catalog;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;

/** What a command is given besides its options. */
record Invocation(
    Terminal terminal, Map<String, String> environment, Clock clock, ConfigFile config) {
  static String version() {
    return Objects.requireNonNullElse(
        Invocation.class.getPackage().getImplementationVersion(), "development");
  }

  /** Every rule, under the policy of {@code --config}. */
  Rulebook rulebook() {
    return Catalog.rulebook(config.policy());
  }

  Invocation with(ConfigFile loaded) {
    return new Invocation(terminal, environment, clock, loaded);
  }
}
