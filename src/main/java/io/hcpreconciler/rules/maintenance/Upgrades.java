package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Simulation;
import io.hcpreconciler.finding.Unchecked;
import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.scheduling.RolloutRoom;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Host;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges the move of clusters to a release, one snapshot at a time. Safe for concurrent use. */
public final class Upgrades {
  /** HyperShift would not even begin. Any other error is a stall. */
  private static final List<RuleDeclaration> REFUSING =
      List.of(ReleaseUnsupported.RULE, ReleaseRefused.RULE, NotUpgradeable.RULE);

  /** One cluster's findings, and its verdict. */
  public record Judged(ClusterReport report, Simulation.Upgrade outlook) {}

  private final Rulebook rulebook;
  private final Map<ClusterId, RolloutRoom> rooms = new HashMap<>();

  public Upgrades(Rulebook rulebook, List<Host> hosts) {
    this.rulebook = rulebook;
    for (Host host : hosts) {
      RolloutRoom room = new RolloutRoom(host);
      host.hosted().forEach(cluster -> rooms.put(cluster.id(), room));
    }
  }

  /** Those that only an upgrade has. */
  public static List<RuleInfo> ownRules() {
    return Stream.of(
            ReleaseRefused.RULE,
            NotUpgradeable.RULE,
            UnwellBeforeUpgrade.RULE,
            RemovedApi.RULE,
            PoolSkew.RULE,
            NoRoomToRoll.RULE,
            PoolCannotRoll.RULE)
        .map(RuleDeclaration::info)
        .toList();
  }

  /** All that judge one. */
  public static List<RuleInfo> rules() {
    return Stream.concat(
            ownRules().stream(),
            Stream.of(ReleaseUnsupported.RULE.info(), PredictedStall.RULE.info()))
        .sorted(Comparator.comparing(RuleInfo::id))
        .toList();
  }

  /**
   * The control plane, and then every pool.
   *
   * @param now what a plan says of the cluster
   */
  public Judged judge(Cluster cluster, ClusterReport now, Release target) {
    Move move = Move.to(target, cluster);
    ClusterReport report = examine(cluster, now, move, pool -> move.of(pool).isPresent());
    return new Judged(report, outlook(report, target));
  }

  /** {@code rolls} are the pools whose nodes are updated, for a release or another reason. */
  ClusterReport examine(Cluster cluster, ClusterReport now, Move move, Predicate<NodePool> rolls) {
    List<Rule> rules =
        new ArrayList<>(
            List.of(
                new UnwellBeforeUpgrade(now),
                new ReleaseRefused(move),
                new PoolCannotRoll(rolls),
                new WorkerDrains(rolls)));
    move.ofCluster()
        .ifPresent(
            target ->
                rules.addAll(
                    List.of(
                        new ReleaseUnsupported(Optional.of(target)),
                        new NotUpgradeable(target),
                        new RemovedApi(target),
                        new PoolSkew(target),
                        new NoRoomToRoll(Optional.ofNullable(rooms.get(cluster.id()))))));
    return rulebook.gate(rules).examine(cluster, now.readAt()).withHealth(now.health());
  }

  static Simulation.Upgrade outlook(ClusterReport report, Release target) {
    Set<String> refusing = REFUSING.stream().map(RuleDeclaration::id).collect(Collectors.toSet());
    Optional<Finding> worst =
        report.open().stream()
            .filter(each -> each.severity() == Severity.ERROR && each.remedy() != null)
            .min(
                Comparator.comparing((Finding each) -> !refusing.contains(each.rule()))
                    .thenComparing(each -> !each.rule().equals(UnwellBeforeUpgrade.RULE.id())));
    Optional<String> doubt = doubt(report);
    Simulation.Upgrade.Outlook verdict =
        worst
            .map(
                each ->
                    refusing.contains(each.rule())
                        ? Simulation.Upgrade.Outlook.REFUSED
                        : Simulation.Upgrade.Outlook.STALLS)
            .orElse(
                doubt.isPresent()
                    ? Simulation.Upgrade.Outlook.UNKNOWN
                    : Simulation.Upgrade.Outlook.GO);
    return new Simulation.Upgrade(
        report.id(),
        report.management(),
        report.hub(),
        report.version(),
        target.version().toString(),
        verdict,
        worst.map(Finding::message).or(() -> doubt).orElse(null),
        worst.map(Finding::remedy).map(Remedy::summary).orElse(null));
  }

  /** {@code unread} is what could not be used at all, and may hold any cluster. */
  public static Simulator.Prediction predict(
      Simulation.Scenario scenario, List<Judged> all, List<Unread> unread) {
    Gating gating = new Gating(unread);
    all.forEach(each -> gating.add(each.report(), doubt(each.report())));
    return new Simulator.Prediction(
        all.stream().map(Judged::report).toList(),
        gating.of(scenario).withUpgrades(all.stream().map(Judged::outlook).toList()));
  }

  static Optional<String> doubt(ClusterReport report) {
    return report.status() == ClusterReport.Status.SKIPPED
        ? Optional.of("it is being deleted")
        : report.unchecked().stream().map(Unchecked::reason).findFirst();
  }
}
