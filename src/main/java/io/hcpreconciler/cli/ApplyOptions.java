package io.hcpreconciler.cli;

import io.hcpreconciler.config.Rails;
import io.hcpreconciler.config.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The rails of {@code apply}. docs/reference/safety.md explains each. */
final class ApplyOptions {
  @Option(
      names = "--dry-run",
      description = "Pass the gate and the server's dry run, and write nothing.")
  boolean dryRun;

  @Option(
      names = "--verify-timeout",
      paramLabel = "TIME",
      description = "How long to watch for a cure. Default: 5m, or 20m after a patch.")
  @Nullable Duration verifyTimeout;

  @Option(
      names = "--settle",
      paramLabel = "TIME",
      description =
          "How long replicas must stay ready to count as cured. A canary holds for a minute at least, unless this is 0. Default: 5s.")
  Duration settle = Rails.DEFAULT.settle();

  @Option(
      names = "--max-changes",
      paramLabel = "N",
      description = "The most changes in one run. Default: 500.")
  int maxChanges = Rails.DEFAULT.maxChanges();

  @Option(
      names = "--max-cluster-changes",
      paramLabel = "N",
      description = "The most of them on one cluster. Default: 10.")
  int maxClusterChanges = Rails.DEFAULT.maxClusterChanges();

  @Option(
      names = "--wave-size",
      paramLabel = "N",
      description = "How many clusters are changed at once, after a canary is cured. Default: 10.")
  int waveSize = Rails.DEFAULT.waveSize();

  @Option(
      names = "--max-failures",
      paramLabel = "N",
      description = "Stop after this many clusters in a row are not cured. Default: 3.")
  int maxFailures = Rails.DEFAULT.maxFailures();

  @Option(
      names = "--max-attempts",
      paramLabel = "N",
      description = "Attempts on one workload before it is handed to a person. Default: 3.")
  int maxAttempts = Rails.DEFAULT.maxAttempts();

  @Option(
      names = "--cool-down",
      paramLabel = "TIME",
      description = "The least time between attempts on one workload. Default: 15m.")
  Duration coolDown = Rails.DEFAULT.coolDown();

  @Option(
      names = "--reset-after",
      paramLabel = "TIME",
      description = "A workload that was Ready this long has all its attempts again. Default: 1h.")
  Duration resetAfter = Rails.DEFAULT.resetAfter();

  @Option(
      names = "--window",
      paramLabel = "WHEN",
      split = ";",
      description =
          "Begin changes only then, such as 'Mon-Fri 22:00-06:00 Europe/Berlin'. Repeatable.")
  List<String> windows = new ArrayList<>();

  @Option(
      names = "--ignore-gitops",
      description = "Also patch objects that Argo CD, Flux or ACM owns.")
  boolean ignoreGitOps;

  Rails rails() {
    Options.require(maxChanges >= 0 && maxClusterChanges >= 0, "a budget cannot be negative");
    Options.require(waveSize >= 1 && waveSize <= 256, "--wave-size must be from 1 to 256");
    Options.require(maxFailures >= 1, "--max-failures must be at least 1");
    Options.require(maxAttempts >= 1, "--max-attempts must be at least 1");
    Options.require(
        verifyTimeout == null || !verifyTimeout.isZero(), "--verify-timeout must be longer than 0");
    return new Rails(
        dryRun,
        verifyTimeout,
        settle,
        maxChanges,
        maxClusterChanges,
        waveSize,
        maxFailures,
        maxAttempts,
        coolDown,
        resetAfter,
        windows.stream().map(Window::parse).toList(),
        ignoreGitOps);
  }
}
