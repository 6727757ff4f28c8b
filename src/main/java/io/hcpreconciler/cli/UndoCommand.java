package io.hcpreconciler.cli;

import io.hcpreconciler.apply.Undo;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.history.History;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.store.Runs;
import io.hcpreconciler.store.StoredRun;
import io.hcpreconciler.support.Ansi;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.SafeText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code undo}. */
@Command(
    name = "undo",
    description = "Revert a run's patches, where the fields still hold what it wrote.")
final class UndoCommand implements Callable<Integer> {
  @Parameters(paramLabel = "RUN", description = "The run's number, as `history` lists it.")
  long undone;

  @Option(
      names = "--dry-run",
      description = "Pass the checks and the server's dry run, and write nothing.")
  boolean dryRun;

  @Mixin LiveOptions live = new LiveOptions();
  @Mixin StateOption state = new StateOption();
  @Mixin StdoutOption stdout = new StdoutOption();
  @Mixin CommonOptions common = new CommonOptions();

  private final Invocation invocation;

  /**
   * What {@code -o json} prints.
   *
   * @param run this run in the history; absent if it had nothing to try
   */
  record Document(
      String apiVersion, @Nullable Long run, long undone, int changes, List<Undo.Item> remedies) {}

  UndoCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Document document =
        state.withExisting(invocation, this::undo).orElseThrow(() -> History.unknown(undone));
    invocation
        .terminal()
        .out()
        .print(stdout.isJson() ? JsonReport.write(document) : text(document));
    List<Undo.Outcome> outcomes = document.remedies().stream().map(Undo.Item::outcome).toList();
    return outcomes.contains(Undo.Outcome.FAILED)
        ? Exit.FAILED
        : outcomes.contains(Undo.Outcome.REFUSED) ? Exit.FINDINGS : Exit.DONE;
  }

  private Document undo(Database database) {
    Runs runs = new Runs(database);
    StoredRun stored = runs.find(undone).orElseThrow(() -> History.unknown(undone));
    Options.require(
        !stored.command().equals("undo"),
        "run " + undone + " is an undo; run apply to make its changes again");
    Journal journal = new Journal(database);
    List<RemedyAttempt> treatments = new ArrayList<>(journal.attemptsIn(undone));
    treatments.removeIf(
        treatment ->
            treatment.sent(Change.Purpose.REMEDY).stream()
                .noneMatch(change -> change.run() == undone));
    Collections.reverse(treatments);
    List<RemedyAttempt> needed = treatments.stream().filter(Undo::isNeeded).toList();
    if (needed.isEmpty()) {
      return new Document(
          Report.API_VERSION, null, undone, 0, treatments.stream().map(Undo::needless).toList());
    }
    Rulebook rulebook = invocation.rulebook();
    try (LiveSource source = live.open(invocation, rulebook, namespace(needed), true)) {
      Undo undo =
          new Undo(
              source,
              rulebook,
              Rails.DEFAULT.withDryRun(dryRun),
              invocation.clock(),
              invocation.terminal()::note);
      undo.requireLogin(needed);
      StoredRun run =
          dryRun
              ? stored
              : runs.begin(
                  "undo",
                  Digest.of("undo", String.valueOf(undone)),
                  null,
                  invocation.clock().instant(),
                  Duration.ofHours(1));
      List<Undo.Item> items =
          treatments.stream()
              .map(t -> needed.contains(t) ? undo.revert(journal, t, run.id()) : Undo.needless(t))
              .toList();
      if (dryRun) {
        return new Document(Report.API_VERSION, null, undone, 0, items);
      }
      runs.finish(
          Report.of(
              new Report.Run(
                  run.id(),
                  run.resumed(),
                  "undo",
                  Invocation.version(),
                  run.startedAt(),
                  invocation.clock().instant(),
                  null),
              List.of(),
              List.of(),
              List.of(),
              0));
      return new Document(
          Report.API_VERSION,
          run.id(),
          undone,
          runs.find(run.id()).orElseThrow().summary().changes(),
          items);
    }
  }

  /** So that whoever could apply in one namespace can undo there. "" for every namespace. */
  private static String namespace(List<RemedyAttempt> treatments) {
    List<String> namespaces =
        treatments.stream()
            .map(treatment -> treatment.intake().cluster())
            .map(id -> id.isHosted() ? id.name().substring(0, id.name().indexOf('/')) : "")
            .distinct()
            .toList();
    return namespaces.size() == 1 ? namespaces.get(0) : "";
  }

  private String text(Document document) {
    Ansi ansi = invocation.terminal().ansi();
    StringBuilder text = new StringBuilder();
    for (Undo.Item item : document.remedies()) {
      text.append(ansi.bold(SafeText.oneLine(item.cluster())))
          .append("   ")
          .append(ansi.faint(SafeText.oneLine(item.rule())))
          .append('\n');
      item.objects()
          .forEach(
              object -> text.append("  ").append(SafeText.oneLine(object.display())).append('\n'));
      text.append("  ")
          .append(item.outcome().kebab())
          .append(": ")
          .append(SafeText.oneLine(item.reason()))
          .append('\n');
      if (!item.instructions().isEmpty()) {
        text.append("  To undo it by hand:\n");
        item.instructions()
            .forEach(
                command ->
                    text.append("    ").append(ansi.cyan(SafeText.oneLine(command))).append('\n'));
      }
      text.append('\n');
    }
    return text
        + (document.remedies().isEmpty()
            ? "Run " + undone + " changed nothing.\n"
            : document.changes() + (document.changes() == 1 ? " change" : " changes") + " made.\n");
  }
}
