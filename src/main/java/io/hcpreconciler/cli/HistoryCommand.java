package io.hcpreconciler.cli;

import io.hcpreconciler.history.History;
import io.hcpreconciler.history.HistoryText;
import io.hcpreconciler.report.JsonReport;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code history}. */
@Command(
    name = "history",
    description = "List the runs, what each changed, and since when each finding is open.")
final class HistoryCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "RUN", description = "Show this run's changes in full.")
  @Nullable Long run;

  @Mixin StateOption state = new StateOption();
  @Mixin StdoutOption stdout = new StdoutOption();
  @Mixin CommonOptions common = new CommonOptions();

  private final Invocation invocation;

  HistoryCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Long id = run;
    History history =
        id == null
            ? state.withExisting(invocation, History::of).orElse(History.EMPTY)
            : state
                .withExisting(invocation, database -> History.of(database, id))
                .orElseThrow(() -> History.unknown(id));
    invocation
        .terminal()
        .out()
        .print(
            stdout.isJson()
                ? JsonReport.write(history)
                : HistoryText.render(
                    history,
                    invocation.terminal().ansi(),
                    Stream.concat(state.flags(invocation).stream(), common.flags().stream())
                        .toList()));
    return Exit.DONE;
  }
}
