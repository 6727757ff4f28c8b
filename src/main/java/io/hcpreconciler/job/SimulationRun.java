package io.hcpreconciler.job;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.catalog.Catalog;
import io.hcpreconciler.rules.maintenance.Additions;
import io.hcpreconciler.rules.maintenance.Simulator;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Words;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One simulation. It stores nothing, so it is no Batch job, and its run has the id 0. */
public record SimulationRun(
    Source source, Selection selection, Rulebook rulebook, String version, Clock clock) {

  public Report closeNodes(Simulation.Scenario scenario) {
    List<RuleInfo> rules = selected(Simulator.rules(scenario));
    Instant start = now();
    Inventory fleet = source.inventory();
    return report(
        new Simulator(rulebook, start).run(source.hosts(), fleet.unread(), scenario),
        fleet.outlines(),
        fleet.unread(),
        rules,
        start);
  }

  public Report add(Simulation.Scenario scenario, Source manifests) {
    List<RuleInfo> rules = selected(Additions.rules(rulebook, Catalog.against(List.of())));
    Instant start = now();
    Inventory given = manifests.inventory();
    List<Cluster> hosted = given.outlines().stream().filter(each -> each.id().isHosted()).toList();
    if (hosted.isEmpty() && given.unread().isEmpty()) {
      throw new BadInput(String.join(", ", scenario.add()) + ": there is no HostedCluster to add");
    }
    Inventory fleet = source.inventory();
    List<Unread> unread = Stream.concat(given.unread().stream(), fleet.unread().stream()).toList();
    Additions additions =
        new Additions(
            rulebook,
            source.destination(Additions.INPUTS),
            fleet.outlines(),
            hosted,
            Catalog::against);
    return report(additions.predict(scenario, unread, start), hosted, unread, rules, start);
  }

  private List<RuleInfo> selected(List<RuleInfo> rules) {
    List<RuleInfo> selected =
        rules.stream().filter(rule -> rulebook.isSelected(rule.id())).toList();
    if (selected.isEmpty()) {
      throw new BadInput(
          "--rule leaves none of this simulation's rules, which are "
              + Words.list(rules.stream().map(RuleInfo::id).toList()));
    }
    return selected;
  }

  private Report report(
      Simulator.Prediction prediction,
      List<Cluster> outlines,
      List<Unread> unread,
      List<RuleInfo> rules,
      Instant start) {
    Set<ClusterId> leftOut =
        outlines.stream().map(Cluster::id).collect(Collectors.toCollection(HashSet::new));
    selection.select(outlines).forEach(cluster -> leftOut.remove(cluster.id()));
    List<ClusterReport> clusters =
        prediction.clusters().stream()
            .filter(cluster -> !leftOut.contains(cluster.clusterId()))
            .map(
                cluster ->
                    cluster.withFindings(
                        cluster.findings().stream()
                            .filter(each -> rulebook.isSelected(each.rule()))
                            .toList()))
            .toList();
    String shard = selection.shard() == null ? null : selection.shard().toString();
    return Report.of(
            new Report.Run(0, false, "simulate", version, start, now(), shard),
            clusters,
            unread,
            rules,
            0)
        .with(prediction.simulation());
  }

  private Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.SECONDS);
  }
}
