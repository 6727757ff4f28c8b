package io.hcpreconciler.cli;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.source.saved.SnapshotFolder;
import io.hcpreconciler.support.RunFailure;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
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
    try (Source source =
        files
            .open(invocation)
            .orElseGet(
                () -> live.open(invocation, invocation.rulebook(), wanted.namespace(), true))) {
      Inventory inventory = source.inventory();
      List<ClusterId> clusters =
          wanted.select(inventory.outlines()).stream().map(Cluster::id).toList();
      List<String> gaps =
          new ArrayList<>(inventory.unread().stream().map(Unread::display).toList());
      try (SnapshotFolder snapshot = new SnapshotFolder(folder, clusters)) {
        gaps.addAll(save(source, clusters, snapshot));
        snapshot.commit(inventory.unread());
      }
      Terminal terminal = invocation.terminal();
      gaps.forEach(terminal::note);
      terminal
          .out()
          .println(
              SafeText.oneLine(
                  "Saved %d %s. To check: hcp-reconciler plan --from %s"
                      .formatted(
                          clusters.size(),
                          clusters.size() == 1 ? "cluster" : "clusters",
                          Shell.quote(folder.toString()))));
      return gaps.isEmpty() || failOn == FailOn.NONE ? Exit.DONE : Exit.INCOMPLETE;
    }
  }

  /** Returns what could not be read. Files are in memory already, so they go one by one. */
  private List<String> save(Source source, List<ClusterId> clusters, SnapshotFolder snapshot)
      throws InterruptedException {
    ExecutorService readers =
        Executors.newFixedThreadPool(source instanceof LiveSource ? concurrency : 1);
    try {
      List<Future<List<String>>> saved =
          clusters.stream()
              .map(id -> readers.submit(() -> save(source.load(id), snapshot)))
              .toList();
      List<String> gaps = new ArrayList<>();
      for (int i = 0; i < saved.size(); i++) {
        gaps.addAll(saved.get(i).get());
        invocation.terminal().checked(i + 1, saved.size());
      }
      return gaps;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new RunFailure("the snapshot failed: " + e.getCause(), e);
    } finally {
      // A reader that outlived this would leave its draft behind.
      readers.shutdownNow();
      readers.awaitTermination(1, TimeUnit.MINUTES);
    }
  }

  private static List<String> save(Cluster cluster, SnapshotFolder snapshot) {
    snapshot.add(cluster);
    return cluster.readings().values().stream()
        .flatMap(
            reading ->
                reading instanceof Reading.Failed failed
                    ? Stream.of(cluster.id().name() + ": " + failed.reason())
                    : Stream.empty())
        .distinct()
        .sorted()
        .toList();
  }
}
