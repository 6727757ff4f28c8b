package io.hcpreconciler.apply;

import io.hcpreconciler.apply.rails.LeaseHolder;
import io.hcpreconciler.config.Rails;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.live.LiveSource;
import io.hcpreconciler.store.Change;
import io.hcpreconciler.store.Database;
import io.hcpreconciler.store.Journal;
import io.hcpreconciler.store.KnownHubs;
import io.hcpreconciler.store.RemedyAttempt;
import io.hcpreconciler.store.Runs;
import io.hcpreconciler.store.StoredRun;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Digest;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Reverts one run's remedies, newest first, as a run of its own.
 *
 * @param login opens the clusters of one namespace, or of all for ""; called only if there is work
 * @param version of hcp-reconciler
 */
public record UndoRun(
    Function<String, LiveSource> login,
    Rulebook rulebook,
    boolean dryRun,
    String version,
    Clock clock,
    Consumer<String> notes) {
  public UndoResult undo(Database database, StoredRun undone) {
    if (undone.command().equals("undo")) {
      throw new BadInput("run " + undone.id() + " is an undo; run apply to make its changes again");
    }
    Journal journal = new Journal(database);
    List<RemedyAttempt> attempts = new ArrayList<>(journal.attemptsIn(undone.id()));
    attempts.removeIf(
        each ->
            each.sent(Change.Purpose.REMEDY).stream()
                .noneMatch(change -> change.run() == undone.id()));
    Collections.reverse(attempts);
    List<ClusterId> clusters =
        attempts.stream().filter(Undo::isNeeded).map(each -> each.intake().cluster()).toList();
    if (clusters.isEmpty()) {
      return new UndoResult(
          Report.API_VERSION, null, undone.id(), 0, attempts.stream().map(Undo::needless).toList());
    }

    try (LiveSource source = login.apply(namespace(clusters))) {
      KnownHubs known = dryRun ? KnownHubs.readOnly(database) : KnownHubs.in(database);
      source.recognize(known);
      // All are found first, so that a wrong login is refused before anything is written.
      Map<Long, ClusterId> reached =
          attempts.stream()
              .filter(Undo::isNeeded)
              .collect(
                  Collectors.toMap(
                      RemedyAttempt::id, each -> find(source, known, undone, each.intake())));
      Runs runs = new Runs(database);
      StoredRun run =
          dryRun
              ? undone
              : runs.begin(
                  "undo",
                  Digest.of("undo", String.valueOf(undone.id())),
                  null,
                  clock.instant(),
                  Duration.ofHours(1));
      Undo undo =
          new Undo(
              new ApplyContext(
                  ApplyIo.live(source, null, clock, notes),
                  rulebook,
                  Rails.DEFAULT.withDryRun(dryRun),
                  journal,
                  run.id(),
                  LeaseHolder.ofThisProcess()));
      List<Undo.Item> items =
          attempts.stream()
              .map(
                  each ->
                      Optional.ofNullable(reached.get(each.id()))
                          .map(id -> undo.revert(each, id))
                          .orElseGet(() -> Undo.needless(each)))
              .toList();
      if (dryRun) {
        return new UndoResult(Report.API_VERSION, null, undone.id(), 0, items);
      }
      Report.Run ended =
          new Report.Run(
              run.id(), run.resumed(), "undo", version, run.startedAt(), clock.instant(), null);
      runs.finish(Report.of(ended, List.of(), List.of(), List.of(), 0));
      return new UndoResult(
          Report.API_VERSION,
          run.id(),
          undone.id(),
          runs.find(run.id()).orElseThrow().summary().changes(),
          items);
    }
  }

  /**
   * A cluster is known by its UID, since one server has many names. At its old address it need not
   * be found: {@link Undo} then says what has become of it.
   */
  private static ClusterId find(
      LiveSource source, KnownHubs known, StoredRun undone, RemedyAttempt.Intake intake) {
    ClusterId was = intake.cluster();
    return source.inventory().outlines().stream()
        .filter(each -> !each.uid().isEmpty() && each.uid().equals(intake.clusterUid()))
        .filter(each -> !isCopy(each, was, known))
        .map(Cluster::id)
        .min(Comparator.comparing(id -> !id.equals(was)))
        .or(() -> Optional.of(was).filter(source::reaches))
        .orElseThrow(
            () ->
                new BadInput(
                    ("run %d changed %s on %s, but this login is for another server, which does not"
                            + " have that cluster (UID %s); pass its --kubeconfig or --context")
                        .formatted(
                            undone.id(), was.name(), was.management(), intake.clusterUid())));
  }

  /** A hub that was restored from another's backup has the same UIDs. */
  private static boolean isCopy(Cluster live, ClusterId was, KnownHubs known) {
    return !live.hub().servers().contains(was.management())
        && known.areApart(String.valueOf(live.id().management()), String.valueOf(was.management()));
  }

  /** So that whoever could apply in one namespace can undo there. */
  private static String namespace(List<ClusterId> clusters) {
    List<String> namespaces =
        clusters.stream()
            .map(id -> id.isHosted() ? id.hostedCluster().namespaceOrEmpty() : "")
            .distinct()
            .toList();
    return namespaces.size() == 1 ? namespaces.get(0) : "";
  }
}
