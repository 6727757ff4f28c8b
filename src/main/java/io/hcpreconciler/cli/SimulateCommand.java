package io.hcpreconciler.cli;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.job.SimulationRun;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.report.OutputFolder;
import io.hcpreconciler.report.format.NextStep;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.maintenance.Release;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.support.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code simulate}. */
@Command(
    name = "simulate",
    description = {
      "Say what an upgrade, a change of manifests, a new cluster, or the drain or loss of management nodes would do to each cluster. Changes no cluster.",
      "It takes plan's options, so that one configuration serves both, but leaves the state and the webhook alone. Only --upgrade and --change read guests."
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

  @Option(
      names = "--change",
      paramLabel = "PATH",
      description =
          "Say what these manifests would do to the fleet: new clusters as with --add, and changes to those that exist. Repeatable.")
  List<String> change = new ArrayList<>();

  @Option(
      names = "--upgrade",
      paramLabel = "VERSION",
      description =
          "Say whether each chosen cluster, and then its pools, would get to this version or release image.")
  @Nullable String upgrade;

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
            change,
            upgrade,
            roll == null ? null : roll.display());
    long questions =
        Stream.of(
                scenario.closesNodes(),
                roll != null,
                !add.isEmpty(),
                !change.isEmpty(),
                upgrade != null)
            .filter(asked -> asked)
            .count();
    Options.require(
        questions > 0,
        "give --drain, --lose-node, --lose-zone, --roll, --add, --change or --upgrade");
    Options.require(
        questions == 1,
        "only --drain, --lose-node and --lose-zone go together, since one answer would hide another; simulate the others in turn");
    Options.require(
        job.wait == null || files.from.isEmpty(), "--wait is for live clusters, not --from");
    Optional<Release> target = Optional.ofNullable(upgrade).map(SimulateCommand::release);
    Rulebook rulebook = invocation.rulebook().only(job.rules);

    Selection selection = job.selection.selection();
    OutputFolder folder = job.output.folder();
    try (Source source = open()) {
      SimulationRun run =
          new SimulationRun(source, selection, rulebook, Invocation.version(), invocation.clock());
      Source manifests = files.open(change.isEmpty() ? add : change, invocation);
      Supplier<Report> work =
          () -> {
            if (target.isPresent()) {
              return run.upgrade(scenario, target.get(), job.eachCluster());
            } else if (!change.isEmpty()) {
              return run.change(scenario, manifests, job.eachCluster());
            }
            return add.isEmpty() ? run.closeNodes(scenario) : run.add(scenario, manifests);
          };
      Report report = job.whenReachable(invocation, source, work);
      NextStep next = new NextStep(job.output.out, cluster -> List.of(), job.common.flags(), false);
      folder.write(next.addTo(report));
      return job.output.conclude(report, invocation, next);
    }
  }

  private static Release release(String text) {
    return Release.of(text.strip())
        .orElseThrow(
            () ->
                new BadInput(
                    "--upgrade takes a version such as 4.18.3, or a release image with one in its tag, not '"
                        + text
                        + "'"));
  }

  private Source open() {
    Rulebook all = invocation.rulebook();
    List<Input> more = new ArrayList<>();
    if (upgrade != null || !change.isEmpty()) {
      more.addAll(Input.thatAre(Input.Trait.ONLY_UPGRADED));
    }
    if (!change.isEmpty()) {
      more.addAll(Input.thatAre(Input.Trait.ONLY_CHANGED));
    }
    return files
        .open(invocation, job.live)
        .<Source>map(
            found -> more.isEmpty() ? found : found.reading(job.live.logChoice(all)).withChanges())
        // Every namespace, whatever the selection: all clusters share the nodes.
        .orElseGet(() -> job.liveSource(invocation, all, "", more));
  }
}
