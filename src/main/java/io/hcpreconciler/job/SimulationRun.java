package io.hcpreconciler.job;

import io.hcpreconciler.config.Selection;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.maintenance.Simulator;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.source.Source;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** One simulation. It stores nothing, so it is no Batch job, and its run has the id 0. */
public record SimulationRun(
    Source source, Selection selection, Rulebook rulebook, String version, Clock clock) {

  public Report report(Simulation.Scenario scenario) {
    Instant start = now();
    Inventory inventory = source.inventory();
    Set<ClusterId> leftOut =
        inventory.outlines().stream()
            .map(Cluster::id)
            .collect(Collectors.toCollection(HashSet::new));
    selection.select(inventory.outlines()).forEach(cluster -> leftOut.remove(cluster.id()));
    Simulator.Prediction prediction =
        new Simulator(rulebook, start).run(source.hosts(), inventory.unread(), scenario);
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
            inventory.unread(),
            rulebook.simulatedRules(),
            0)
        .with(prediction.simulation());
  }

  private Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.SECONDS);
  }
}
