package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.RuleInfo;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.scheduling.routers.Workers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Pools that are sized for fewer workers than there are routers, each of which needs its own. */
final class TooFewWorkers implements Rule {
  private static final RuleInfo INFO =
      RuleInfo.everywhere(
          "topology/too-few-workers",
          "The pools ask for fewer workers, or a lower autoscaling minimum, than the routers need");

  @Override
  public RuleInfo info() {
    return INFO;
  }

  /** What it cannot do without depends on the type of cluster. */
  @Override
  public Set<Input> needs() {
    return Set.of();
  }

  @Override
  public Set<Input> wants() {
    return Set.of(Input.INGRESS_CONTROLLERS, Input.NODES);
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    WorkerSupply supply = supply(cluster);
    Optional<Verdict> unseen =
        supply.needs().stream().flatMap(input -> unseen(cluster, input).stream()).findFirst();
    if (unseen.isPresent()) {
      return unseen.stream();
    }
    List<WorkerSupply.Pool> pools = supply.pools();
    long pooled = pools.stream().mapToLong(pool -> pool.size().min()).sum();
    int routers = supply.routers();
    // No workers at all is somebody's choice, and pools that are yet to be scaled up are common.
    if (pooled == 0 || pooled + supply.outsiders() >= routers) {
      return Stream.empty();
    }
    // The policy only says how many routers a guest starts with. A live one may have fewer by now.
    if (cluster.id().isLive()
        && !cluster.has(Input.INGRESS_CONTROLLERS)
        && cluster.hostedCluster().filter(HostedCluster::isInstalled).isPresent()) {
      return unseen(cluster, Input.INGRESS_CONTROLLERS).stream();
    }
    return Stream.of(problem(supply, (int) pooled + supply.outsiders(), routers));
  }

  @Override
  public boolean explains(Cluster cluster, Problem cause, Problem symptom) {
    WorkerSupply supply = supply(cluster);
    return MissingNodes.explain(
        cluster, supply.nodesOf(cause.subject(), supply.routers()), symptom);
  }

  private static Optional<Verdict> unseen(Cluster cluster, Input input) {
    Reading reading = cluster.reading(input);
    if (reading instanceof Reading.Failed failed) {
      return Optional.of(new Verdict.Unsure(failed.reason()));
    }
    return reading instanceof Reading.Absent absent
        ? Optional.of(new Verdict.Unsure(absent.reason()))
        : Optional.empty();
  }

  private static WorkerSupply supply(Cluster cluster) {
    return cluster.id().isHosted() ? new NodePoolSupply(cluster) : new MachineSetSupply(cluster);
  }

  private static Problem problem(WorkerSupply supply, int fewest, int routers) {
    List<WorkerSupply.Pool> pools = supply.pools();
    long most = supply.outsiders() + pools.stream().mapToLong(pool -> pool.size().max()).sum();
    WorkerSupply.Pool first =
        pools.stream().filter(pool -> pool.size().min() > 0).findFirst().orElseThrow();
    String sized =
        most >= routers
            ? "may scale down to " + Words.count(fewest, "worker")
            : "is sized for " + (most > fewest ? "at most " : "") + Words.count(most, "worker");
    Problem.Builder problem =
        Problem.of(
                INFO,
                most >= routers ? Severity.WARNING : Severity.ERROR,
                first.resource(),
                "The cluster %s, but its %d routers need a node each".formatted(sized, routers))
            .field(first.field())
            .evidence(pools.stream().map(WorkerSupply.Pool::describe).toList());
    if (routers - fewest <= Workers.MOST) {
      supply.raise(routers - fewest).forEach(problem::propose);
    }
    return problem.otherwise(
        "Ask for " + Words.count(routers - fewest, "more worker") + ", or for fewer routers",
        "Raise the replicas, or the autoscaling bounds, until the pools have at least "
            + routers
            + " workers between them.",
        "Or lower spec.replicas of the IngressController to " + fewest + ".");
  }
}
