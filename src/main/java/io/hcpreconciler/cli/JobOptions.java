package io.hcpreconciler.cli;

import io.hcpreconciler.config.LiveSettings;
import io.hcpreconciler.config.Selection;
import io.hcpreconciler.config.WaitLimit;
import io.hcpreconciler.finding.NotBack;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.job.EachCluster;
import io.hcpreconciler.job.Reconciler;
import io.hcpreconciler.job.Remediation;
import io.hcpreconciler.job.RunRequest;
import io.hcpreconciler.report.OutputFolder;
import io.hcpreconciler.report.format.NextStep;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.source.live.ApiWait;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.support.StateLocked;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code plan} and {@code apply} share: the options of the job, and running it. */
final class JobOptions {
  static final int USUAL_CONCURRENCY = 32;

  @Mixin LiveOptions live = new LiveOptions();
  @Mixin SelectionOptions selection = new SelectionOptions();

  @Option(
      names = "--rule",
      paramLabel = "ID_OR_FAMILY",
      split = ",",
      description = "Only these rules. Repeatable.")
  List<String> rules = new ArrayList<>();

  @Option(
      names = "--wait",
      paramLabel = "TIME",
      description =
          "Wait for the management API, then repeat until each cluster that was ever available has its control plane Ready and its guest answering. Exit 1 if one has not by then.")
  @Nullable Duration wait;

  private @Nullable WaitLimit limit;

  @Mixin OutputOptions output = new OutputOptions();

  @Mixin AudienceOptions audience = new AudienceOptions();

  /** {@link Transcript} reads it, before the parser runs. */
  @Option(
      names = Transcript.OPTION,
      paramLabel = "NAME",
      description =
          "In a pod, also put the report or the failure in this ConfigMap of its namespace.")
  String resultConfigMap = "";

  @Mixin StateOption state = new StateOption();

  @Option(
      names = "--skip-if-locked",
      description = "If another run has the state, do nothing and exit 0 instead of 4.")
  boolean skipIfLocked;

  @Option(
      names = "--resume-within",
      paramLabel = "TIME",
      description = "An interrupted run older than this is abandoned. Default: 1h.")
  Duration resumeWithin = Duration.ofHours(1);

  @Option(
      names = "--keep-runs",
      paramLabel = "N",
      description =
          "How many runs the history keeps, and as many that changed something. Default: 100.")
  int keepRuns = 100;

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "How many clusters are read at once. Default: 32.")
  int concurrency = USUAL_CONCURRENCY;

  @Mixin CommonOptions common = new CommonOptions();

  Rulebook rulebook(Invocation invocation) {
    Rulebook rulebook = invocation.rulebook().only(rules);
    Options.require(!rulebook.rules().isEmpty(), "the maintenance rules are run by `simulate`");
    return rulebook;
  }

  LiveSource liveSource(Invocation invocation, Rulebook rulebook) {
    return liveSource(invocation, rulebook, selection.selection().namespace(), List.of());
  }

  LiveSource liveSource(
      Invocation invocation, Rulebook rulebook, String namespace, List<Input> more) {
    Set<Input> inputs = new HashSet<>(rulebook.inputs());
    inputs.addAll(more);
    if (wait != null) {
      limit = new WaitLimit(invocation.clock(), invocation.clock().instant(), wait);
      inputs.addAll(NotBack.INPUTS);
    }
    return live.open(invocation, rulebook, namespace, inputs, true, Math.max(1, concurrency));
  }

  EachCluster eachCluster() {
    Options.require(concurrency >= 1 && concurrency <= 256, "--concurrency must be from 1 to 256");
    return new EachCluster(concurrency, live.clusterTimeout().dividedBy(4));
  }

  /** With {@code --wait}, begins the work again whenever the management API was away. */
  <T> T whenReachable(Invocation invocation, Source source, Supplier<T> work) {
    return limit != null && source instanceof LiveSource liveSource
        ? new ApiWait(liveSource, limit, invocation.terminal()::note).until(work)
        : work.get();
  }

  /**
   * Runs the job, prints its report and returns the exit code.
   *
   * @param options the command's own options, which a run must share to resume this one
   */
  int run(
      Invocation invocation,
      Source source,
      Selection clusters,
      Rulebook rulebook,
      String options,
      @Nullable Remediation remediation) {
    Options.require(keepRuns >= 1, "--keep-runs must be at least 1");
    EachCluster pace = eachCluster();

    OutputFolder folder = output.folder();
    NextStep next =
        new NextStep(
            output.out,
            cluster -> flags(invocation, source, cluster),
            common.flags(),
            state.withholdsLogin(invocation),
            live.namesItsOwnHub(source));
    RunRequest request =
        new RunRequest(
            remediation == null ? "plan" : "apply",
            Invocation.version(),
            source,
            () ->
                live.open(
                    invocation,
                    rulebook,
                    clusters.namespace(),
                    rulebook.inputs(),
                    true,
                    concurrency),
            clusters,
            rulebook,
            invocation.config().digest() + options,
            new RunRequest.Limits(pace.concurrency(), pace.forRules(), resumeWithin, keepRuns),
            remediation,
            limit == null
                ? null
                : new RunRequest.Waiting(limit, live.guests != LiveSettings.Guests.NONE),
            next::addTo,
            folder::write,
            audience.audience(rulebook.policy().faults(), clusters.shard()),
            cluster ->
                UndoCommand.flags(invocation, live.flags(source, cluster, ""), state, common),
            invocation.terminal());
    Report report;
    try {
      report =
          whenReachable(
              invocation,
              source,
              () ->
                  Reconciler.run(
                      request,
                      () -> state.open(invocation, !(source instanceof LiveSource)),
                      invocation.clock()));
    } catch (StateLocked e) {
      if (!skipIfLocked) {
        throw e;
      }
      invocation.terminal().note("another run has the state, so this one is skipped");
      return Exit.DONE;
    }
    rulebook.policy().expiredWaivers().forEach(invocation.terminal()::note);
    if (!clusters.isNarrowed() && source.holdsWholeFleet()) {
      rulebook
          .policy()
          .waiversOutside(source.inventory().outlines())
          .forEach(invocation.terminal()::note);
    }
    return output.conclude(report, invocation, next);
  }

  private List<String> flags(Invocation invocation, Source source, ClusterId cluster) {
    List<String> flags = new ArrayList<>(live.flags(source, cluster, selection.namespace));
    flags.addAll(state.flags(invocation));
    return flags;
  }
}
