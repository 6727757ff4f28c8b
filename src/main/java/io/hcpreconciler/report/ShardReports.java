package io.hcpreconciler.report;

import io.hcpreconciler.config.Shard;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.ReportedHub;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.SinceLastRun;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.BadInput;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts the reports of a fleet's hubs and shards together. */
public final class ShardReports {
  private ShardReports() {}

  /**
   * A shard whose report is not among them makes the result incomplete, never smaller and clean.
   */
  public static Report merge(Map<String, Report> given) {
    MergedHubs hubs = new MergedHubs(List.copyOf(given.values()));
    Map<String, Report> byFile = new LinkedHashMap<>();
    given.forEach((file, report) -> byFile.put(file, hubs.rekey(report)));
    Map<ClusterId, String> seenIn = new HashMap<>();
    Set<Unread> unread = new LinkedHashSet<>();
    // Each hub's job splits its own fleet. Reports of files, and of earlier releases, name no hub.
    Map<Optional<ReportedHub>, Set<Shard>> shards = new LinkedHashMap<>();
    byFile.forEach(
        (file, report) -> {
          unread.addAll(report.unread());
          List<Optional<ReportedHub>> its =
              hubs.all().size() < 2 || report.run().hubs().isEmpty()
                  ? List.of(Optional.empty())
                  : report.run().hubs().stream().map(Optional::of).toList();
          shard(file, report)
              .ifPresent(
                  shard ->
                      its.forEach(
                          hub -> shards.computeIfAbsent(hub, any -> new HashSet<>()).add(shard)));
          for (ClusterReport cluster : report.clusters()) {
            String other = seenIn.put(cluster.clusterId(), file);
            if (other != null) {
              throw new BadInput(other + " and " + file + " both report on " + cluster.id());
            }
          }
        });
    shards.forEach((hub, present) -> unread.addAll(missing(hub, present)));
    Collection<Report> reports = byFile.values();
    List<Report.Run> runs = reports.stream().map(Report::run).toList();
    Report.Run last = Collections.max(runs, Comparator.comparingLong(Report.Run::id));
    Report.Run run =
        new Report.Run(
            last.id(),
            runs.stream().anyMatch(Report.Run::resumed),
            last.command(),
            last.version(),
            Collections.min(runs.stream().map(Report.Run::startedAt).toList()),
            Collections.max(runs.stream().map(Report.Run::finishedAt).toList()),
            null,
            hubs.all());
    return Report.of(
            run,
            reports.stream().flatMap(report -> report.clusters().stream()).toList(),
            List.copyOf(unread),
            reports.stream()
                .flatMap(report -> report.rules().stream())
                .distinct()
                .sorted(Comparator.comparing(RuleInfo::id))
                .toList(),
            reports.stream().mapToInt(report -> report.summary().changes()).sum())
        .withSinceLastRun(
            SinceLastRun.together(
                    reports.stream()
                        .flatMap(report -> Stream.ofNullable(report.sinceLastRun()))
                        .toList())
                .orElse(null))
        .withNotBack(
            reports.stream().allMatch(report -> report.notBack() == null)
                ? null
                : reports.stream()
                    .flatMap(report -> report.awaitedInVain().stream())
                    .distinct()
                    .toList());
  }

  private static List<Unread> missing(Optional<ReportedHub> hub, Set<Shard> present) {
    String of = hub.map(each -> " of " + each.name()).orElse("");
    List<Integer> counts = present.stream().map(Shard::count).distinct().sorted().toList();
    if (counts.size() > 1) {
      throw new BadInput(
          "the reports split the fleet" + of + " in different ways, into " + counts + " shards");
    }
    return IntStream.range(0, counts.get(0))
        .mapToObj(index -> new Shard(index, counts.get(0)))
        .filter(shard -> !present.contains(shard))
        .map(
            shard ->
                new Unread(
                    "shard " + shard + of,
                    null,
                    "its report is missing",
                    hub.map(ReportedHub::name).orElse(null),
                    hub.map(ReportedHub::management).orElse(null)))
        .toList();
  }

  private static Optional<Shard> shard(String file, Report report) {
    try {
      return Optional.ofNullable(report.run().shard()).map(Shard::parse);
    } catch (IllegalArgumentException e) {
      throw new BadInput(file + ": " + e.getMessage(), e);
    }
  }
}
