package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Judges manifests by what they would do to the clusters that exist. Safe for concurrent use. */
public final class ChangeGate {
  /** One cluster's new findings, and the outlook of a release that it is to take. */
  public record Judged(ClusterReport report, Optional<Simulation.Upgrade> upgrade) {}

  private final Rulebook rulebook;
  private final ChangedManifests manifests;
  private final Upgrades upgrades;

  public ChangeGate(Rulebook rulebook, ChangedManifests manifests, Upgrades upgrades) {
    this.rulebook = rulebook;
    this.manifests = manifests;
    this.upgrades = upgrades;
  }

  /** Those that only a change has. */
  public static List<RuleInfo> ownRules() {
    return Stream.of(ImmutableField.RULE, NodesReplaced.RULE, RoutersLoseNodes.RULE)
        .map(RuleDeclaration::info)
        .toList();
  }

  /** All that judge a change to a cluster that exists. */
  public static List<RuleInfo> rules(Rulebook all) {
    return Stream.of(all.beforeChange(List.of()).rules(), ownRules(), Upgrades.rules())
        .flatMap(List::stream)
        .toList();
  }

  /**
   * Empty if the manifests change nothing.
   *
   * @param now what a plan says of the cluster
   */
  public Optional<Judged> judge(Cluster cluster, ClusterReport now) {
    ClusterChange change = ClusterChange.of(cluster, manifests.of(cluster.id()));
    if (change.edits().isEmpty()) {
      return Optional.empty();
    }
    ClusterReport report = added(change, now);
    Move move = Move.in(change);
    NodesReplaced replaced = new NodesReplaced(change);
    if (move.any().isEmpty() && change.after().nodePools().stream().noneMatch(replaced::rolls)) {
      return Optional.of(new Judged(unnamed(change, report), Optional.empty()));
    }
    // A roll that is no upgrade may be the very cure of a cluster that is broken.
    ClusterReport rolled =
        unnamed(
            change,
            upgrades.examine(
                change.onOldReleases(),
                move.any().isPresent() ? now : now.withHealth(Health.HEALTHY),
                move,
                replaced::rolls));
    for (Unchecked each : rolled.unchecked()) {
      report = report.incomplete(each);
    }
    ClusterReport all =
        report.withFindings(
            Stream.concat(report.findings().stream(), rolled.findings().stream()).toList());
    return Optional.of(new Judged(all, move.any().map(target -> Upgrades.outlook(all, target))));
  }

  private static ClusterReport unnamed(ClusterChange change, ClusterReport report) {
    return change.edits().stream()
        .filter(edit -> edit.alters(NodePool.RELEASE) && Move.target(edit).isEmpty())
        .findFirst()
        .map(
            edit ->
                report.incomplete(
                    new Unchecked(
                        ReleaseRefused.RULE.id(),
                        "the new release image of %s %s has no version in its tag"
                            .formatted(edit.to().kind(), edit.to().name()))))
        .orElse(report);
  }

  /** What the rules find or doubt after the change, and did not before. */
  private ClusterReport added(ClusterChange change, ClusterReport now) {
    ClusterReport before = rulebook.beforeChange(List.of()).examine(change.before(), now.readAt());
    ClusterReport after =
        rulebook
            .beforeChange(
                List.of(
                    new ImmutableField(change),
                    new NodesReplaced(change),
                    new RoutersLoseNodes(change)))
            .examine(redeployed(change, PoolNodes.after(change)), now.readAt());
    List<Finding> findings =
        after.findings().stream()
            .filter(
                each ->
                    before.findings().stream()
                        .noneMatch(
                            old ->
                                old.fingerprint().equals(each.fingerprint())
                                    && old.severity().compareTo(each.severity()) <= 0))
            .flatMap(each -> Stream.of(each, after.rootOf(each)))
            .distinct()
            .toList();
    List<Unchecked> unchecked =
        after.unchecked().stream()
            .filter(each -> !before.unchecked().contains(each) || mightObject(each.rule(), change))
            .toList();
    return after.withHealth(now.health()).withUnchecked(unchecked).withFindings(findings);
  }

  /**
   * For a rule that could judge the cluster neither before nor after. A spec can be judged without
   * what was left unread on purpose, such as the guest, but a guest's own objects cannot.
   */
  private boolean mightObject(String rule, ClusterChange change) {
    Set<Input> read = rulebook.declarationOf(rule).map(RuleDeclaration::inputs).orElse(Set.of());
    return ClusterChange.INPUTS.stream()
        .filter(input -> read.contains(input) && change.of(input.kind()).findAny().isPresent())
        .anyMatch(
            input ->
                input.place() != Input.Place.SPEC
                    || rulebook.blindSpot(rule, change.before()).isPresent());
  }

  private static Cluster redeployed(ClusterChange change, Cluster after) {
    Cluster cluster = after;
    if (after.has(Input.INGRESS_CONTROLLERS) && after.has(Input.NODES)) {
      for (ClusterChange.Edit edit : change.of(Kind.INGRESS_CONTROLLER).toList()) {
        cluster = new Routers(cluster, new IngressController(edit.to())).redeployed(cluster);
      }
    }
    return cluster;
  }

  /** {@code unread} is what could not be used at all, and may hold anything. */
  public Simulator.Prediction predict(
      Simulation.Scenario scenario,
      List<Judged> changed,
      Optional<Additions> additions,
      List<Unread> unread,
      Instant readAt) {
    Gating gating = new Gating(unread);
    List<ClusterReport> reports = new ArrayList<>();
    Set<String> unchanged = new TreeSet<>(manifests.existing());
    for (Judged each : changed) {
      reports.add(each.report());
      gating.add(each.report(), Upgrades.doubt(each.report()));
      unchanged.remove(each.report().id());
    }
    for (Cluster alone : manifests.unattached()) {
      ClusterReport report = rulebook.beforeChange(List.of()).examine(alone, readAt);
      reports.add(report);
      gating.add(report, alone.failure(alone.readings().keySet()));
    }
    additions.ifPresent(each -> reports.addAll(each.examine(gating, readAt)));
    return new Simulator.Prediction(
        reports,
        gating
            .of(scenario)
            .withAdditions(
                additions.map(Additions::outlook).orElse(List.of()), List.copyOf(unchanged))
            .withUpgrades(changed.stream().flatMap(each -> each.upgrade().stream()).toList()));
  }
}
