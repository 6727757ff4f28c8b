package io.hcpreconciler.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hcpreconciler.config.ConfigFile;
import io.hcpreconciler.report.format.TextReport;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.catalog.Catalog;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** What a command is given besides its options. */
record Invocation(
    Terminal terminal, Map<String, String> environment, Clock clock, ConfigFile config) {
  static String version() {
    try (InputStream text = Invocation.class.getResourceAsStream("/version.txt")) {
      return new String(Objects.requireNonNull(text).readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every rule, under the policy of {@code --config}. */
  Rulebook rulebook() {
    return Catalog.rulebook(config.policy());
  }

  /** {@code COLUMNS}, or else the terminal's own width, which the launcher passes on. */
  int width() {
    return Stream.of(environment.getOrDefault("COLUMNS", ""), System.getProperty("hcp.columns", ""))
        .filter(columns -> columns.matches("[1-9][0-9]{0,3}"))
        .findFirst()
        .map(Integer::parseInt)
        .orElse(TextReport.USUAL_WIDTH);
  }

  Invocation with(ConfigFile loaded) {
    return new Invocation(terminal, environment, clock, loaded);
  }
}
