package io.hcpreconciler.cli;

import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.RunFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The exit code and the totals as one small file each, which is how Tekton takes a step's results.
 */
record ResultFiles(Path folder) {
  static final String OPTION = "--results";

  private static final String UNKNOWN = "unknown";
  private static final Map<String, Function<Report.Summary, Integer>> TOTALS =
      Map.of(
          "clusters", Report.Summary::clusters,
          "errors", Report.Summary::errors,
          "warnings", Report.Summary::warnings,
          "incomplete", Report.Summary::incomplete,
          "changes", Report.Summary::changes);

  private static final Map<String, Function<Report, Object>> HEALTH =
      Map.of(
          "health", report -> report.worstHealth().kebab(),
          "down", report -> report.count(Health.DOWN),
          "degraded", report -> report.count(Health.DEGRADED),
          "incidents", report -> report.incidents().size());

  private static final String VERDICT = "verdict";
  private static final String CAN_GO = "can-go";

  /** Found without the parser, since a command line that does not parse has results too. */
  static Optional<ResultFiles> requested(List<String> arguments, Map<String, String> environment) {
    return Options.unparsed(OPTION, arguments, environment)
        .map(folder -> new ResultFiles(Path.of(folder)));
  }

  /** Writes what a run that is killed must leave: a failure, and no count that reads as clean. */
  void begin(boolean simulates) {
    try {
      TOTALS.keySet().forEach(name -> write(name, UNKNOWN));
      HEALTH.keySet().forEach(name -> write(name, UNKNOWN));
      if (simulates) {
        write(VERDICT, UNKNOWN);
        write(CAN_GO, "");
      }
      end(Exit.FAILED);
    } catch (RunFailure e) {
      throw new BadInput(String.valueOf(e.getMessage()), e);
    }
  }

  void count(Report.Summary summary) {
    TOTALS.forEach((name, total) -> write(name, total.apply(summary).toString()));
  }

  void health(Report report) {
    HEALTH.forEach((name, value) -> write(name, value.apply(report).toString()));
    Simulation simulation = report.simulation();
    if (simulation != null) {
      write(VERDICT, simulation.verdict().kebab());
      write(CAN_GO, simulation.canGo());
    }
  }

  void end(int exitCode) {
    write("exit-code", Integer.toString(exitCode));
  }

  /** With no final newline, which Tekton would keep and a comparison would trip over. */
  private void write(String name, String value) {
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.writeString(folder.resolve(name), value);
    } catch (IOException e) {
      throw new RunFailure(
          "cannot write to " + OPTION + " " + folder + ": " + Failures.describe(e), e);
    }
  }
}
