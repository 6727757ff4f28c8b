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
import io.hcpreconciler.source.live.LiveSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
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
    Review review =
        report == null
            ? null
            : new Review(JsonReport.read(report), report.toString(), flagsSetTo(false));
    Permission permission =
        review == null
            ? new Permission.Allowed(allowed, flagsSetTo(true))
            : unattended ? new Permission.Unattended(review, allowed) : review;
    try (LiveSource source = job.liveSource(invocation, rulebook)) {
      Selection selection =
          review != null
              ? job.whenReachable(
                  invocation, source, () -> narrow(job.selection.selection(), review, source))
              : job.selection.selection();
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

  /** To the clusters of the report. Others get no write in any case, but need not be read. */
  private Selection narrow(Selection given, Review review, LiveSource source) {
    if (review.clusters().isEmpty()) {
      return given;
    }
    Options.require(
        review.clusters().stream().anyMatch(source::reaches),
        report
            + " is about "
            + review.clusters().iterator().next().management()
            + ", but this login is for another server");
    List<ClusterId> present = source.inventory().outlines().stream().map(Cluster::id).toList();
    review.clusters().stream()
        .filter(id -> !present.contains(id))
        .forEach(
            id -> invocation.terminal().note(id.name() + " is in the report, but was not found"));
    List<String> names =
        review.clusters().stream()
            .filter(present::contains)
            .map(ClusterId::name)
            .distinct()
            .toList();
    Options.require(!names.isEmpty(), "none of the clusters in " + report + " was found");
    return given.names().isEmpty()
        ? new Selection(given.namespace(), given.labels(), names, given.shard())
        : given;
  }
}
