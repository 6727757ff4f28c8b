package io.hcpreconciler.cli;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.job.SimulationRun;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.report.OutputFolder;
import io.hcpreconciler.report.format.NextStep;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code simulate}. */
@Command(
    name = "simulate",
    description = {
      "Say what draining or losing management nodes would do to each cluster, or whether new clusters can be added. Changes no cluster.",
      "It takes plan's options, so that one configuration serves both, but reads no guest and leaves the state and the webhook alone."
    })
final class SimulateCommand implements Callable<Integer> {
  @Option(
      names = "--drain",
      paramLabel = "NODE",
      split = ",",
      description = "Cordon this node and evict its pods. Repeatable.")
  List<String> drain = new ArrayList<>();

  @Option(
      names = "--lose-node",
      paramLabel = "NODE",
      split = ",",
      description = "Lose this node without warning. Repeatable.")
  List<String> loseNodes = new ArrayList<>();

  @Option(
      names = "--lose-zone",
      paramLabel = "ZONE",
      split = ",",
      description = "Lose every node of this zone. Repeatable.")
  List<String> loseZones = new ArrayList<>();

  @Option(
      names = "--add",
      paramLabel = "PATH",
      description =
          "Check the new clusters in this manifest, folder, archive or - (stdin) against the fleet. Repeatable.")
  List<String> add = new ArrayList<>();

  @Option(
      names = "--roll",
      paramLabel = "SELECTOR",
      arity = "0..1",
      fallbackValue = "",
      description =
          "Drain every node, or those with these labels, one after another, and find an order that works.")
  @Nullable Selector roll;

  @Mixin FileOptions files = new FileOptions();
  @Mixin JobOptions job = new JobOptions();

  private final Invocation invocation;

  SimulateCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Simulation.Scenario scenario =
        new Simulation.Scenario(
            drain,
            loseNodes,
            loseZones,
            add,
            List.of(),
            null,
            roll == null ? null : roll.display());
    Options.require(
        roll == null || !(scenario.closesNodes() || !add.isEmpty()),
        "--roll is a question of its own; simulate the others in turn");
    Options.require(
        scenario.closesNodes() || !add.isEmpty() || roll != null,
        "give --drain, --lose-node, --lose-zone, --roll or --add");
    Options.require(
        !scenario.closesNodes() || add.isEmpty(),
        "--add reports on the new clusters only, and would hide an outage; simulate the two in turn");
    Options.require(
        job.wait == null || files.from.isEmpty(), "--wait is for live clusters, not --from");
    Rulebook rulebook = invocation.rulebook().only(job.rules);

    Selection selection = job.selection.selection();
    OutputFolder folder = job.output.folder();
    // Every namespace, whatever the selection: all clusters share the nodes.
    try (Source source =
        files.open(invocation).orElseGet(() -> job.liveSource(invocation, rulebook, ""))) {
      SimulationRun run =
          new SimulationRun(source, selection, rulebook, Invocation.version(), invocation.clock());
      Source manifests = files.open(add, invocation);
      Report report =
          job.whenReachable(
              invocation,
              source,
              () -> add.isEmpty() ? run.closeNodes(scenario) : run.add(scenario, manifests));
      NextStep next = new NextStep(job.output.out, cluster -> List.of(), job.common.flags(), false);
      folder.write(next.addTo(report));
      return job.output.conclude(report, invocation, next);
    }
  }
}
