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
import io.hcpreconciler.rules.maintenance.ChangeGate;
import io.hcpreconciler.rules.maintenance.ChangedManifests;
import io.hcpreconciler.rules.maintenance.Release;
import io.hcpreconciler.rules.maintenance.Simulator;
import io.hcpreconciler.rules.maintenance.Upgrades;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.Inventory;
import io.hcpreconciler.source.Source;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Words;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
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
    return report(additions(hosted).predict(scenario, unread, start), hosted, unread, rules, start);
  }

  private Additions additions(List<Cluster> manifests) {
    return new Additions(
        rulebook,
        source.destination(Additions.INPUTS),
        source.inventory().outlines(),
        manifests,
        Catalog::against);
  }

  /** Reads only the clusters that the manifests may change. */
  public Report change(Simulation.Scenario scenario, Source files, EachCluster each) {
    List<RuleInfo> rules =
        selected(
            Stream.concat(
                    ChangeGate.rules(rulebook).stream(),
                    Additions.rules(rulebook, Catalog.against(List.of())).stream())
                .distinct()
                .sorted(Comparator.comparing(RuleInfo::id))
                .toList());
    Instant start = now();
    Inventory given = files.inventory();
    if (given.outlines().isEmpty() && given.unread().isEmpty()) {
      throw new BadInput(
          String.join(", ", scenario.change())
              + ": there is no manifest of a cluster or a NodePool");
    }
    Inventory fleet = source.inventory();
    List<Unread> unread = Stream.concat(given.unread().stream(), fleet.unread().stream()).toList();
    ChangedManifests manifests =
        new ChangedManifests(
            fleet.outlines(),
            given.outlines().stream().map(outline -> files.load(outline.id())).toList());
    ChangeGate changes =
        new ChangeGate(
            rulebook,
            manifests,
            new Upgrades(rulebook, manifests.upgradesAny() ? source.hosts() : List.of()));
    List<ChangeGate.Judged> changed =
        each
            .of(manifests.changing(), source, rulebook.only(List.of()), clock, changes::judge)
            .stream()
            .flatMap(Optional::stream)
            .toList();
    Optional<Additions> additions =
        Optional.of(manifests.added()).filter(added -> !added.isEmpty()).map(this::additions);
    return report(
        changes.predict(scenario, changed, additions, unread, start),
        Stream.concat(fleet.outlines().stream(), manifests.added().stream()).toList(),
        unread,
        rules,
        start);
  }

  /** Only for the chosen clusters, since they share nothing but the management nodes' room. */
  public Report upgrade(Simulation.Scenario scenario, Release target, EachCluster each) {
    List<RuleInfo> rules = selected(Upgrades.rules());
    Instant start = now();
    Inventory fleet = source.inventory();
    List<ClusterId> chosen =
        fleet.select(selection).stream()
            .filter(outline -> outline.hostedCluster().isPresent())
            .map(Cluster::id)
            .toList();
    if (chosen.isEmpty() && fleet.unread().isEmpty()) {
      throw new BadInput("there is no hosted cluster to upgrade among those that were chosen");
    }
    Upgrades upgrades = new Upgrades(rulebook, source.hosts());
    List<Upgrades.Judged> all =
        each.of(
            chosen,
            source,
            rulebook.only(List.of()),
            clock,
            (cluster, now) -> upgrades.judge(cluster, now, target));
    return report(
        Upgrades.predict(scenario, all, fleet.unread()),
        fleet.outlines(),
        fleet.unread(),
        rules,
        start);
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
    selection.select(outlines, unread).forEach(cluster -> leftOut.remove(cluster.id()));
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
            new Report.Run(0, false, "simulate", version, start, now(), shard, source.hubs()),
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
