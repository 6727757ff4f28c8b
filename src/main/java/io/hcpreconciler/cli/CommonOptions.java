package io.hcpreconciler.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command. */
final class CommonOptions {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Settings, thresholds, waivers and a team's own checks.")
  @Nullable Path config;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  /** For a suggested command, which must run under the same policy. */
  List<String> flags() {
    return config == null ? List.of() : List.of("--config", config.toString());
  }
}
