package io.hcpreconciler.cli;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.report.OutputFolder;
import io.hcpreconciler.report.format.Format;
import io.hcpreconciler.report.format.NextStep;
import io.hcpreconciler.report.format.TextReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a report goes, and what it means for the exit code. */
final class OutputOptions {
  @Mixin StdoutOption stdout = new StdoutOption();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where report.json and patches/ go. Default: hcp-report.")
  Path out = Path.of("hcp-report");

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      split = ",",
      description = "Also write html, junit, sarif, markdown or prometheus into --out.")
  List<Format> formats = new ArrayList<>();

  @Mixin ExitOptions exit = new ExitOptions();

  OutputFolder folder() {
    OutputFolder folder = new OutputFolder(out, formats);
    folder.requireWritable();
    return folder;
  }

  /** Prints the report, and returns the exit code. */
  int conclude(Report ended, Invocation invocation, NextStep next) {
    Report report = next.addTo(ended);
    Terminal terminal = invocation.terminal();
    if (stdout.isJson()) {
      JsonReport.write(report, terminal.out());
    } else {
      terminal.out().print(TextReport.render(report, terminal.ansi(), invocation.width(), next));
    }
    terminal.out().flush();
    if (stdout.isJson()) {
      // A pipeline's log should say why it failed without anybody opening the JSON.
      report.unread().forEach(unread -> terminal.note(unread.display()));
      report.awaitedInVain().forEach(late -> terminal.note("not back: " + late.display()));
    }
    return exit.conclude(report);
  }
}
