package io.hcpreconciler.report;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.PatchFiles;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.ReportedHub;
import io.hcpreconciler.finding.SinceLastRun;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.snapshot.HubMemory;
import io.hcpreconciler.support.Digest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Gives each hub of some reports one key. Runs that share no state may have two addresses for one
 * hub, and every hub has the same address from within.
 */
final class MergedHubs {
  private final List<ReportedHub> hubs = new ArrayList<>();
  private final Map<ReportedHub, String> keys = new HashMap<>();
  private final Set<String> fingerprints = new HashSet<>();

  MergedHubs(List<Report> reports) {
    List<List<ReportedHub>> groups = new ArrayList<>();
    // Those that were read come first, oldest first.
    reports.stream()
        .flatMap(report -> report.run().hubs().stream())
        .sorted(
            Comparator.comparing(
                each -> each.revision() == null ? Instant.MAX : each.revision().at()))
        .forEach(
            hub ->
                groups.stream()
                    .filter(group -> group.stream().anyMatch(earlier -> areOne(earlier, hub)))
                    .findFirst()
                    .ifPresentOrElse(
                        group -> group.add(hub), () -> groups.add(new ArrayList<>(List.of(hub)))));
    for (List<ReportedHub> group : groups) {
      ReportedHub first = group.get(0);
      String address = first.management();
      // None keeps a shared address, so that no key depends on which job ran first.
      String key =
          groups.stream().filter(each -> each.get(0).management().equals(address)).count() == 1
              ? address
              : HubMemory.secondKey(
                  address, Objects.requireNonNullElse(first.uid(), "") + first.name());
      hubs.add(new ReportedHub(first.name(), key, first.uid(), first.revision()));
      group.forEach(hub -> keys.put(hub, key));
    }
  }

  private static boolean areOne(ReportedHub earlier, ReportedHub hub) {
    boolean isNamedAlike =
        earlier.management().equals(hub.management()) && earlier.name().equals(hub.name());
    return (earlier.uid() == null || hub.uid() == null)
        ? isNamedAlike
        : earlier.uid().equals(hub.uid()) && (hub.follows(earlier) || isNamedAlike);
  }

  List<ReportedHub> all() {
    return hubs.stream().sorted(Comparator.comparing(ReportedHub::name)).toList();
  }

  /** With these keys. A fingerprint changes only where an earlier report has it on another hub. */
  Report rekey(Report report) {
    Map<String, String> moves = new HashMap<>();
    report
        .run()
        .hubs()
        .forEach(hub -> moves.put(hub.management(), Objects.requireNonNull(keys.get(hub))));
    Map<String, String> changed = new HashMap<>();
    List<ClusterReport> clusters = new ArrayList<>();
    for (ClusterReport cluster : report.clusters()) {
      String key = moves.get(cluster.management());
      Map<String, String> own = new HashMap<>();
      for (String each : fingerprintsOf(cluster)) {
        if (!fingerprints.add(each)) {
          own.put(each, Digest.of(String.valueOf(key), each).substring(0, 12));
        }
      }
      changed.putAll(own);
      clusters.add(
          key == null || (key.equals(cluster.management()) && own.isEmpty())
              ? cluster
              : cluster.movedTo(key, own));
    }
    Report.Run run = report.run();
    SinceLastRun news = report.sinceLastRun();
    return Report.of(
            new Report.Run(
                run.id(),
                run.resumed(),
                run.command(),
                run.version(),
                run.startedAt(),
                run.finishedAt(),
                run.shard(),
                hubs.stream().filter(hub -> moves.containsValue(hub.management())).toList()),
            clusters,
            report.unread().stream()
                .map(
                    each ->
                        new Unread(
                            each.file(),
                            each.line(),
                            each.reason(),
                            each.hub(),
                            moves.getOrDefault(each.management(), each.management())))
                .toList(),
            report.rules(),
            report.summary().changes())
        .withNotBack(report.notBack())
        .withSinceLastRun(news == null ? null : news.moved(moves, changed));
  }

  /** Also that in the name of a manifest to re-create it from. */
  private static Set<String> fingerprintsOf(ClusterReport cluster) {
    Set<String> all = new HashSet<>(Set.of(PatchFiles.recreation(cluster.clusterId())));
    cluster.findings().forEach(finding -> all.add(finding.fingerprint()));
    return all;
  }
}
