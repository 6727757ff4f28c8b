package io.hcpreconciler.cli;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.fix.FixResult;
import io.hcpreconciler.fix.Fixer;
import io.hcpreconciler.fix.ReportFixer;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.support.SafeText;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fix}. */
@Command(
    name = "fix",
    description = "Correct manifests in place, keeping their comments and layout.")
final class FixCommand implements Callable<Integer> {
  @Parameters(arity = "1..*", paramLabel = "PATH", description = "A manifest, or a folder of them.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--report",
      paramLabel = "REPORT",
      description =
          "Make the proven patches of this report.json, or --out folder, instead of judging the files.")
  @Nullable Path report;

  @Option(
      names = "--cluster",
      paramLabel = "NS/NAME[@HUB]",
      split = ",",
      description = "Only this cluster. Repeatable.")
  List<String> clusters = new ArrayList<>();

  @Option(names = "--dry-run", description = "Print the diff, and change nothing.")
  boolean dryRun;

  @Option(
      names = "--allow",
      paramLabel = "ID_OR_FAMILY",
      split = ",",
      description = "Also make the changes of these rules' review remedies. Repeatable.")
  List<String> allowed = new ArrayList<>();

  @Option(
      names = "--rule",
      paramLabel = "ID_OR_FAMILY",
      split = ",",
      description = "Only these rules. Repeatable.")
  List<String> rules = new ArrayList<>();

  @Option(
      names = "--exclude",
      paramLabel = "GLOB",
      description = "Leave out these files. Repeatable.")
  List<String> excludes = new ArrayList<>();

  @Mixin ExitOptions exit = new ExitOptions();
  @Mixin StdoutOption stdout = new StdoutOption();
  @Mixin CommonOptions common = new CommonOptions();

  private final Invocation invocation;

  FixCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Rulebook rulebook = invocation.rulebook().only(rules);
    FixResult result =
        report == null
            ? new Fixer(rulebook, allowed, invocation.clock())
                .fix(
                    paths, excludes, new Selection("", Selector.EVERYTHING, clusters, null), dryRun)
            : new ReportFixer(
                    JsonReport.read(report), report.toString(), clusters, rulebook::isSelected)
                .fix(
                    paths, excludes, dryRun, Objects.requireNonNullElse(System.getenv("PATH"), ""));
    Terminal terminal = invocation.terminal();
    if (stdout.isJson()) {
      terminal.out().print(JsonReport.write(result));
    } else {
      if (dryRun) {
        result.files().forEach(file -> terminal.out().print(file.diff()));
        terminal.out().flush();
      }
      // In a dry run stdout holds the diff alone, so that it can be piped to patch.
      PrintWriter account = dryRun ? terminal.err() : terminal.out();
      result.describe().forEach(line -> account.println(SafeText.oneLine(line)));
    }
    terminal.out().flush();
    result.unread().forEach(unread -> terminal.note(unread.display()));
    result
        .refused()
        .forEach(file -> terminal.note(file.file() + " is left alone: " + file.reason()));
    invocation.config().policy().expiredWaivers().forEach(terminal::note);
    result.warnings().forEach(warning -> terminal.note("warning: " + warning));
    return exit.conclude(
        result.summary(), exit.failOn.exitCode(result.summary(), !result.refused().isEmpty()));
  }
}
