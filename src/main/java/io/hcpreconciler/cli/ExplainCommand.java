package io.hcpreconciler.cli;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.explain.ClusterName;
import io.hcpreconciler.explain.Explanation;
import io.hcpreconciler.explain.ExplanationPage;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.job.Examination;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.report.format.NextStep;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.KnownHubs;
import io.hcpreconciler.store.OwnWrites;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.RunFailure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code explain}. */
@Command(
    name = "explain",
    description =
        "Show one cluster in depth: causes and their symptoms, log lines, and a timeline of what changed. Changes nothing.")
final class ExplainCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "CLUSTER",
      description =
          "NS/NAME, a name that only one cluster has, or a standalone cluster's id. Add @HUB to name its hub.")
  String name = "";

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Where the timeline begins: 24h, 7d, a date or an RFC 3339 time. Default: a day ago, or an hour before the fault if that is earlier.")
  @Nullable String since;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "text|json|markdown",
      description = "What goes to stdout. Default: text.")
  HistoryCommand.Form form = HistoryCommand.Form.TEXT;

  @Mixin FileOptions files = new FileOptions();
  @Mixin LiveOptions live = new LiveOptions();

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NS",
      description = "Look only among the HostedClusters of this namespace.")
  String namespace = "";

  @Mixin StateOption state = new StateOption();
  @Mixin ExitOptions exit = new ExitOptions();
  @Mixin CommonOptions common = new CommonOptions();

  private final Invocation invocation;

  ExplainCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    start(Instant.MAX); // a mistake in it should not cost a read
    Selection among = SelectionOptions.within(namespace);
    Rulebook rulebook = invocation.rulebook();
    try (Source source = open(rulebook)) {
      recognize(source);
      Inventory all = source.inventory();
      ClusterId id = ClusterName.resolve(name, new Inventory(all.select(among), all.unread()));
      Examination found =
          Examination.of(
              id, source, rulebook, live.clusterTimeout().dividedBy(4), invocation.clock());
      List<String> gaps = new ArrayList<>(all.unread().stream().map(Unread::display).toList());
      OwnWrites writes = writes(found.report(), gaps);
      NextStep next = next(source);
      ClusterReport cluster =
          next.addTo(
              writes.attachTo(
                  found.report(),
                  UndoCommand.flags(invocation, live.flags(source, id, ""), state, common)));
      Explanation explanation =
          Explanation.of(
              found.cluster(),
              cluster,
              rulebook.policy().faults(),
              writes,
              start(found.cluster().now()),
              gaps);
      Report report =
          Report.of(
              new Report.Run(
                  0,
                  false,
                  "explain",
                  Invocation.version(),
                  cluster.readAt(),
                  invocation.clock().instant(),
                  null),
              List.of(cluster),
              all.unread(),
              rulebook.rules(),
              0);
      print(explanation, report, next);
      return exit.conclude(report);
    }
  }

  private Source open(Rulebook rulebook) {
    Set<Input> inputs = new HashSet<>(rulebook.inputs());
    inputs.addAll(Input.thatAre(Input.Trait.ONLY_EXPLAINED));
    return files
        .open(invocation, live)
        .<Source>map(found -> found.reading(live.logChoice(rulebook)).withChanges())
        .orElseGet(() -> live.open(invocation, rulebook, namespace, inputs, false, 1));
  }

  private Optional<Instant> start(Instant now) {
    return Optional.ofNullable(since).map(text -> Since.parse(text, now));
  }

  /**
   * So that its fingerprints are those of a plan. {@link #writes} tells of a state that cannot be
   * read.
   */
  private void recognize(Source source) {
    if (!source.hubs().isEmpty()) {
      try {
        state.read(
            invocation,
            false,
            database -> {
              source.recognize(KnownHubs.readOnly(database));
              return source;
            });
      } catch (BadInput | RunFailure e) {
        // The hub is then known by its address, as it is in a state from an earlier release.
      }
    }
  }

  /** A journal that cannot be read must not cost the rest of the explanation. */
  private OwnWrites writes(ClusterReport cluster, List<String> gaps) {
    try {
      return state
          .read(
              invocation,
              !files.from.isEmpty(),
              database -> OwnWrites.on(cluster, new Journal(database)))
          .orElse(OwnWrites.NONE);
    } catch (BadInput | RunFailure e) {
      gaps.add("our own writes: " + e.getMessage());
      return OwnWrites.NONE;
    }
  }

  private NextStep next(Source source) {
    return new NextStep(
        null,
        id ->
            Stream.concat(
                    live.flags(source, id, namespace).stream(), state.flags(invocation).stream())
                .toList(),
        common.flags(),
        state.withholdsLogin(invocation),
        live.namesItsOwnHub(source));
  }

  private void print(Explanation explanation, Report report, NextStep next) {
    ExplanationPage page = new ExplanationPage(explanation, report);
    Terminal terminal = invocation.terminal();
    terminal
        .out()
        .print(
            switch (form) {
              case TEXT -> page.text(terminal.ansi(), invocation.width(), next);
              case MARKDOWN -> page.markdown();
              case JSON -> JsonReport.write(explanation);
            });
  }
}
