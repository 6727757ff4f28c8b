package io.hcpreconciler.job;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.config.WaitLimit;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.support.Digest;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that one run is asked to do.
 *
 * @param options whatever else must be equal for one run to resume another
 * @param remediation absent for {@code plan}
 * @param waiting absent without {@code --wait}
 * @param undoFlags those with which {@code undo} reaches a cluster, with this state
 * @param anotherSource opens the same clusters anew
 * @param withCommands gives each remedy its command
 * @param publish renders the report; if it fails, the run is unfinished and can be resumed
 */
public record RunRequest(
    String command,
    String version,
    Source source,
    Supplier<Source> anotherSource,
    Selection selection,
    Rulebook rulebook,
    String options,
    Limits limits,
    @Nullable Remediation remediation,
    @Nullable Waiting waiting,
    UnaryOperator<Report> withCommands,
    Consumer<Report> publish,
    Audience audience,
    Function<ClusterId, List<String>> undoFlags,
    Progress progress) {

  /**
   * The bounds of a run.
   *
   * @param concurrency how many clusters are read at once
   * @param forRules how long the rules may take over one cluster
   */
  public record Limits(int concurrency, Duration forRules, Duration resumeWithin, int keepRuns) {}

  /**
   * How long to wait for clusters to be back.
   *
   * @param readsGuests if not, a Ready control plane is enough
   */
  public record Waiting(WaitLimit limit, boolean readsGuests) {}

  List<Cluster> selected() {
    return source.inventory().select(selection);
  }

  String inputs() {
    return Digest.of(
        command,
        version,
        source.identity(),
        describe(selection),
        rulebook.rules().toString(),
        options);
  }

  /** Stored runs have this text in their digest, so it does not follow the names of classes. */
  static String describe(Selection selection) {
    return "Selection[namespace=%s, labels=LabelQuery[terms=[%s]], names=%s, shard=%s]"
        .formatted(
            selection.namespace(),
            selection.labels().display(),
            selection.names(),
            selection.shard());
  }

  @Nullable String shard() {
    return selection.shard() == null ? null : selection.shard().toString();
  }
}
