package io.hcpreconciler.rules.health;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Condition;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.InstallGrace;
import io.hcpreconciler.rules.Part;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A HostedCluster, NodePool or ClusterVersion that says that something is wrong. */
public final class BadCondition implements Rule {
  public static final String ID = "health/condition";
  private static final RuleDeclaration RULE =
      RuleDeclaration.everywhere(ID, "A HostedCluster, NodePool or ClusterVersion reports a fault")
          .needs(Input.HOSTED_CLUSTER, Input.CLUSTER_VERSION)
          .uses(Input.NODE_POOLS, Input.NODES)
          .bearsOnHealth();

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Problem> check(Cluster cluster, Thresholds thresholds) {
    Stream<Problem> ofPools =
        cluster.nodePools().stream()
            .flatMap(
                pool ->
                    judge(
                        cluster,
                        thresholds,
                        pool.resource(),
                        ConditionTable.OF_POOLS,
                        "NodePool " + pool.name() + " "));
    return Stream.of(
            cluster.ifSeen(Input.HOSTED_CLUSTER).stream()
                .flatMap(
                    hosted -> judge(cluster, thresholds, hosted, ConditionTable.OF_CLUSTERS, "")),
            ofPools,
            cluster.ifSeen(Input.CLUSTER_VERSION).stream()
                .flatMap(
                    version ->
                        judge(
                            cluster, thresholds, version, ConditionTable.OF_CLUSTER_VERSIONS, "")))
        .flatMap(Function.identity());
  }

  private static Stream<Problem> judge(
      Cluster cluster,
      Thresholds thresholds,
      Resource object,
      List<ConditionTable.Row> table,
      String prefix) {
    List<Condition> conditions = object.conditions();
    return table.stream()
        .flatMap(
            row ->
                conditions.stream()
                    .filter(row::matches)
                    .filter(condition -> !isExpected(cluster, thresholds, row))
                    .map(
                        condition ->
                            Problem.of(
                                    RULE,
                                    severity(cluster, thresholds, row, condition),
                                    object,
                                    Words.because(prefix + row.meaning(), condition.message()))
                                .detail(row.type())
                                .evidence(condition.describe())
                                .breaks(row.breaks().toArray(Part[]::new))
                                .follows(row.follows().toArray(Part[]::new))
                                .otherwise(
                                    row.next(),
                                    "Look at it: " + Kubectl.command("describe", object))));
  }

  private static boolean isExpected(
      Cluster cluster, Thresholds thresholds, ConditionTable.Row row) {
    return (row.urgency() != ConditionTable.Urgency.REFUSED
            && InstallGrace.of(cluster, thresholds).isPresent())
        || (row.follows().contains(Part.NODES) && Grace.isWorkerless(cluster))
        // The finding about the install or upgrade quotes it.
        || (row.follows().contains(Part.OPERATORS)
            && cluster.history().unfinishedSince().isPresent());
  }

  private static Severity severity(
      Cluster cluster, Thresholds thresholds, ConditionTable.Row row, Condition condition) {
    return switch (row.urgency()) {
      case REFUSED -> Grace.severity(cluster, condition.since(), Grace.SHORT);
      case LASTING -> Grace.severity(cluster, condition.since(), thresholds.stuckAfter());
      case WARNING -> Severity.WARNING;
    };
  }
}
