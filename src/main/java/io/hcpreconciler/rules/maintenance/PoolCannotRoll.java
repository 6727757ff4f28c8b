package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.Agent;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A pool whose update would wait for a host or for a person. */
record PoolCannotRoll(Predicate<NodePool> rolls) implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/pool-cannot-roll",
              "A NodePool's update would wait for a spare Agent, or for a person")
          .needs(Input.HOSTED_CLUSTER, Input.NODE_POOLS)
          .uses(Input.SPARE_AGENTS);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    return cluster.nodePools().stream()
        .filter(
            pool ->
                rolls.test(pool)
                    && pool.hasMachines()
                    && pool.nodes().orElse(pool.size().min()) > 0)
        .flatMap(pool -> judge(pool, cluster).stream());
  }

  private static Optional<Verdict> judge(NodePool pool, Cluster cluster) {
    if (HostedCluster.isPaused(pool.resource(), cluster.now())) {
      return Optional.of(
          Problem.error(
                  RULE,
                  pool.resource(),
                  "NodePool " + pool.name() + " is paused, so it would not begin its update")
              .otherwise(
                  "Ask who paused NodePool " + pool.name() + ", and resume it",
                  "Remove its spec.pausedUntil."));
    } else if (pool.updatesOnDelete()) {
      return Optional.of(
          Problem.error(
                  RULE,
                  pool.resource(),
                  "NodePool " + pool.name() + " replaces a Machine only once somebody deletes it")
              .otherwise(
                  "Plan to delete its Machines one by one, or set its strategy to RollingUpdate",
                  "The strategy is in spec.management.replace."));
    } else if (!cluster.isOn(Platform.AGENT) || !pool.needsSurge()) {
      return Optional.empty();
    } else if (!cluster.has(Input.SPARE_AGENTS)) {
      return cluster.reading(Input.SPARE_AGENTS).whyUnseen().map(Verdict.Unsure::new);
    }
    List<Agent> agents = cluster.all(Input.SPARE_AGENTS, Agent::new);
    return agents.stream().anyMatch(agent -> agent.obstacle(pool).isEmpty())
        ? Optional.empty()
        : Optional.of(
            Problem.error(
                    RULE,
                    pool.resource(),
                    "NodePool "
                        + pool.name()
                        + " adds a machine before it removes one, and no Agent is spare")
                .evidence(
                    agents.stream()
                        .collect(
                            Collectors.groupingBy(
                                agent -> agent.obstacle(pool).orElseThrow(),
                                TreeMap::new,
                                Collectors.counting()))
                        .entrySet()
                        .stream()
                        .map(
                            each ->
                                Words.capital(each.getKey())
                                    + ": "
                                    + Words.count(each.getValue(), "Agent"))
                        .toList())
                .otherwise(
                    "Add a spare Agent for NodePool " + pool.name() + ", or let it do without one",
                    "To do without, and with one node fewer meanwhile, set maxSurge to 0 and maxUnavailable to 1 in spec.management.replace.rollingUpdate."));
  }
}
