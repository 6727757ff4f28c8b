package io.hcpreconciler.cli;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.report.OutputFolder;
import io.hcpreconciler.report.ShardReports;
import io.hcpreconciler.report.format.NextStep;
import io.hcpreconciler.support.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code merge}. */
@Command(
    name = "merge",
    description = "Put the reports of several hubs or shards together, with their patches.")
final class MergeCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "REPORT",
      description = "A report.json, or its --out folder.")
  List<Path> reports = new ArrayList<>();

  @Option(
      names = "--latest",
      description = "Only show and judge the newest of the reports that exist, and write nothing.")
  boolean latest;

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommonOptions common = new CommonOptions();

  private final Invocation invocation;

  MergeCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    if (latest) {
      return concludeLatest();
    }
    OutputFolder folder = output.folder();
    Map<String, Report> byFile = new LinkedHashMap<>();
    reports.forEach(file -> byFile.put(file.toString(), JsonReport.read(file)));
    Report merged = ShardReports.merge(byFile);
    NextStep next = new NextStep(output.out, cluster -> List.of(), common.flags(), false);
    folder.write(next.addTo(merged));
    return output.conclude(merged, invocation, next);
  }

  /** Of two that ended in the same second, the one that is named later. */
  private int concludeLatest() {
    Map.Entry<Path, Report> newest =
        reports.stream()
            .map(given -> Files.isDirectory(given) ? given.resolve(JsonReport.FILE) : given)
            .filter(Files::exists)
            .map(file -> Map.entry(file, JsonReport.read(file)))
            .reduce(
                (a, b) ->
                    b.getValue().run().finishedAt().isBefore(a.getValue().run().finishedAt())
                        ? a
                        : b)
            .orElseThrow(() -> new BadInput("there is no report in " + reports));
    return output.conclude(
        newest.getValue(),
        invocation,
        new NextStep(
            newest.getKey().resolveSibling(""), cluster -> List.of(), common.flags(), false));
  }
}
