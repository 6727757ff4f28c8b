package io.hcpreconciler.cli;

import io.hcpreconciler.finding.Report;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.report.OutputFolder;
import io.hcpreconciler.report.ShardReports;
import io.hcpreconciler.report.format.NextStep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code merge}. */
@Command(
    name = "merge",
    description = "Put the reports of several shards together, with their patches.")
final class MergeCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "REPORT",
      description = "A shard's report.json, or its --out folder.")
  List<Path> reports = new ArrayList<>();

  @Mixin OutputOptions output = new OutputOptions();
  @Mixin CommonOptions common = new CommonOptions();

  private final Invocation invocation;

  MergeCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    OutputFolder folder = output.folder();
    Map<String, Report> byFile = new LinkedHashMap<>();
    reports.forEach(file -> byFile.put(file.toString(), JsonReport.read(file)));
    Report merged = ShardReports.merge(byFile);
    folder.write(merged);
    return output.conclude(
        merged, invocation, new NextStep(output.out, cluster -> List.of(), common.flags(), false));
  }
}
