package io.hcpreconciler.cli;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.source.saved.SavedSnapshot;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Shell;
import io.hcpreconciler.support.Words;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code snapshot}. */
@Command(
    name = "snapshot",
    description = "Save what the rules read, without Secrets, for plan --from.")
final class SnapshotCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "DIR",
      description = "Replaces an earlier snapshot there, and leaves other files alone.")
  Path folder = Path.of("");

  @Mixin FileOptions files = new FileOptions();
  @Mixin LiveOptions live = new LiveOptions();
  @Mixin SelectionOptions selection = new SelectionOptions();

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "How many clusters are read at once. Default: 16.")
  int concurrency = 16;

  @Option(
      names = "--fail-on",
      paramLabel = "LEVEL",
      description = "With none, exit 0 even if something could not be read. Default: incomplete.")
  FailOn failOn = FailOn.INCOMPLETE;

  @Mixin CommonOptions common = new CommonOptions();

  private final Invocation invocation;

  SnapshotCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() throws InterruptedException {
    Options.require(concurrency >= 1 && concurrency <= 256, "--concurrency must be from 1 to 256");
    Options.require(!folder.toString().isEmpty(), "give the folder to save the snapshot in");
    Selection wanted = selection.selection();
    Rulebook rulebook = invocation.rulebook();
    try (Source source =
        files
            .open(invocation, live)
            .<Source>map(found -> found.reading(live.logChoice(rulebook)))
            .orElseGet(() -> live.open(invocation, rulebook, wanted.namespace(), true))) {
      Terminal terminal = invocation.terminal();
      SavedSnapshot saved =
          SavedSnapshot.take(source, wanted, folder, concurrency, terminal::checked);
      saved.gaps().forEach(terminal::note);
      String account =
          "Saved %s. To check: hcp-reconciler plan --from %s"
              .formatted(Words.count(saved.clusters(), "cluster"), Shell.quote(folder.toString()));
      terminal.out().println(SafeText.oneLine(account));
      return saved.gaps().isEmpty() || failOn == FailOn.NONE ? Exit.DONE : Exit.INCOMPLETE;
    }
  }
}
