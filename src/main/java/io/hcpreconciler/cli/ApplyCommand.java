package io.hcpreconciler.cli;

import io.hcpreconciler.apply.Applier;
import io.hcpreconciler.apply.ApplyIo;
import io.hcpreconciler.apply.Permission;
import io.hcpreconciler.apply.Review;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.config.Selection;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.report.SavedLogs;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.ClusterRef;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.support.RunFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code apply}. */
@Command(
    name = "apply",
    description = "Plan, carry out the remedies that are allowed, and verify each cure.")
final class ApplyCommand implements Callable<Integer> {
  @Parameters(
      arity = "0..1",
      paramLabel = "REPORT",
      description = "A reviewed report.json, or its folder. Only its remedies are carried out.")
  @Nullable Path report;

  @Option(
      names = "--allow",
      paramLabel = "ID_OR_FAMILY",
      split = ",",
      description =
          "Also carry out these rules' review remedies, or these named cures: resume, restart-component, unblock-rollout, cordon-node, replace-machine, name-storage-class. Repeatable.")
  List<String> allowed = new ArrayList<>();

  @Option(
      names = Step.Delete.FLAG,
      description =
          "Delete a stuck pod that is not Ready, where a disruption budget refuses its eviction. With =false, not even for a reviewed report.")
  @Nullable Boolean deleteUnready;

  @Option(
      names = "--unattended",
      description =
          "Nobody has read REPORT. A remedy that only its own name or rule id allows still needs that in --allow.")
  boolean unattended;

  @Mixin ApplyOptions options = new ApplyOptions();
  @Mixin JobOptions job = new JobOptions();

  private final Invocation invocation;

  ApplyCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Rails rails = options.rails();
    Rulebook rulebook = job.rulebook(invocation);
    allowed.forEach(rulebook::requireAllowable);
    Review read =
        report == null
            ? null
            : new Review(JsonReport.read(report), report.toString(), flagsSetTo(false));
    try (LiveSource source = job.liveSource(invocation, rulebook)) {
      Review review = read == null ? null : read.reaching(source::hubs);
      Permission permission =
          review == null
              ? new Permission.Allowed(allowed, flagsSetTo(true))
              : unattended ? new Permission.Unattended(review, allowed) : review;
      Selection given = job.selection.selection();
      Selection selection =
          review == null && job.live.contexts.size() < 2
              ? given
              : job.whenReachable(invocation, source, () -> narrow(given, review, source));
      Applier applier =
          new Applier(
              ApplyIo.live(
                  source,
                  new SavedLogs(job.output.out, invocation.clock())::keep,
                  invocation.clock(),
                  invocation.terminal()::note),
              () -> source.fleet(List.of()),
              rulebook,
              rails,
              permission);
      // Limits may change between a kill and its resumption. What may be written must not.
      return job.run(
          invocation,
          source,
          selection,
          rulebook,
          permission.identity() + rails.dryRun(),
          applier::run);
    }
  }

  private Set<String> flagsSetTo(Boolean value) {
    return value.equals(deleteUnready) ? Set.of(Step.Delete.FLAG) : Set.of();
  }

  /** To the clusters of the report, since others get no write, and to one hub for each name. */
  private Selection narrow(Selection given, @Nullable Review review, LiveSource source) {
    Inventory fleet = source.inventory();
    boolean severalHubs = source.hubs().size() > 1;
    Selection named = severalHubs ? given.pinned(fleet.outlines(), fleet.unread()) : given;
    if (review == null || review.clusters().isEmpty()) {
      return named;
    }
    Map<ClusterId, String> found = new TreeMap<>();
    for (Cluster live : fleet.outlines()) {
      review
          .entryFor(live.id(), live.uid())
          .ifPresent(
              entry ->
                  found.put(
                      entry.clusterId(),
                      severalHubs ? ClusterRef.of(live).display() : live.id().name()));
    }
    if (found.isEmpty() && !fleet.unread().isEmpty()) {
      throw new RunFailure(
          "none of the clusters in " + report + " was found; " + fleet.unread().get(0).display());
    }
    Options.require(
        !found.isEmpty() || review.clusters().stream().anyMatch(source::reaches),
        report
            + " is about "
            + review.clusters().iterator().next().management()
            + ", but this login is for another server");
    review.clusters().stream()
        .filter(id -> !found.containsKey(id))
        .forEach(
            id -> invocation.terminal().note(id.name() + " is in the report, but was not found"));
    Options.require(!found.isEmpty(), "none of the clusters in " + report + " was found");
    return given.names().isEmpty() ? given.withNames(List.copyOf(found.values())) : named;
  }
}
