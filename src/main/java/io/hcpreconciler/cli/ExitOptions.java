package io.hcpreconciler.cli;

import io.hcpreconciler.finding.Report;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** How a pipeline learns what a command found. */
final class ExitOptions {
  @Option(
      names = "--fail-on",
      paramLabel = "LEVEL",
      description =
          "none, incomplete, error or warning; each includes those before it. Default: incomplete.")
  FailOn failOn = FailOn.INCOMPLETE;

  @Option(
      names = ResultFiles.OPTION,
      paramLabel = "DIR",
      description = "Write the exit code and each total as a file there, even on failure.")
  String results = "";

  /** Writes the result files, if they are wanted, and returns the exit code. */
  int conclude(Report report) {
    if (!results.isEmpty()) {
      new ResultFiles(Path.of(results)).health(report);
    }
    return conclude(report.summary(), failOn.exitCode(report));
  }

  /** The same for a command that has totals, but no report. */
  int conclude(Report.Summary summary, int exitCode) {
    if (!results.isEmpty()) {
      ResultFiles files = new ResultFiles(Path.of(results));
      files.count(summary);
      files.end(exitCode);
    }
    return exitCode;
  }
}
