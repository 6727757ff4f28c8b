package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.PoolRollout;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.scheduling.MovedPods;
import io.hcpreconciler.scheduling.PodSpec;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Host;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A guest's disruption budget that would stall the update of a NodePool. Nobody chooses the order
 * of a pool's nodes, so each is judged as if any of the others had gone before it.
 */
public final class WorkerDrains implements Rule {
  private static final RuleDeclaration RULE =
      new RuleDeclaration(PredictedStall.RULE.info())
          .needs(Input.HOSTED_CLUSTER, Input.NODE_POOLS)
          .uses(Input.NODES, Input.UPGRADE_BUDGETS, Input.UPGRADE_PODS, Input.UPGRADE_VOLUMES);

  private record Worker(Node node, NodePool pool, PoolRollout rollout) {
    /** With a surge and no more, each drain has a new node of its own. */
    MovedPods.Turn alone(Set<String> all) {
      return turn(all, 1, Math.min(1, rollout.surge()));
    }

    MovedPods.Turn turn(Set<String> all, int width, int spares) {
      Set<String> others = new HashSet<>(all);
      others.remove(node.name());
      return new MovedPods.Turn(node, others, width, spares);
    }
  }

  /** One budget's refusal at one worker. */
  private record Stall(Worker worker, Problem refusal, List<PlacedPod> evicted, int width) {
    /** What is certain comes before what needs pods to have moved. */
    static final Comparator<Stall> PLAINEST =
        Comparator.<Stall, Boolean>comparing(each -> each.worker.rollout.drainTimeout().isPresent())
            .thenComparing(Stall::width)
            .thenComparing(each -> each.arrivals().size());

    List<String> arrivals() {
      return DrainsInTurn.arrivals(evicted.stream(), worker.node.name());
    }
  }

  private final Predicate<NodePool> rolls;

  /** {@code rolls} chooses the pools that are updated. */
  public WorkerDrains(Predicate<NodePool> rolls) {
    this.rolls = rolls;
  }

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    List<NodePool> pools =
        cluster.nodePools().stream()
            .filter(rolls)
            .filter(pool -> pool.hasMachines() && pool.size().max() + pool.nodes().orElse(0) > 0)
            .toList();
    if (pools.isEmpty()) {
      return Stream.empty();
    }
    Optional<String> unseen =
        Stream.of(Input.NODES, Input.UPGRADE_BUDGETS)
            .flatMap(input -> cluster.reading(input).whyUnseen().stream())
            .findFirst();
    if (unseen.isEmpty() && cluster.all(Input.UPGRADE_BUDGETS).isEmpty()) {
      return Stream.empty();
    }
    return unseen
        .or(() -> cluster.reading(Input.UPGRADE_PODS).whyUnseen())
        .map(why -> Stream.<Verdict>of(new Verdict.Unsure(why)))
        .orElseGet(() -> new Guest(cluster, pools).verdicts());
  }

  /** One guest's drains. */
  private static final class Guest {
    private final Tenants tenants;
    private final Map<String, Worker> workers = new LinkedHashMap<>();
    private final Set<Verdict> doubts = new LinkedHashSet<>();
    private final Map<Resource, Tenant.Budget> budgets = new LinkedHashMap<>();
    private final DrainsInTurn drains;

    Guest(Cluster cluster, List<NodePool> pools) {
      Host.Builder builder = new Host.Builder(List.of());
      Stream.of(Input.NODES, Input.UPGRADE_BUDGETS, Input.UPGRADE_PODS, Input.UPGRADE_VOLUMES)
          .forEach(input -> cluster.ifSeen(input).forEach(each -> builder.add(input.kind(), each)));
      Host host = builder.standingFor(cluster).build();
      tenants = new Tenants(host);
      tenants
          .management()
          .budgets()
          .forEach(each -> budgets.put(each.budget().resource().on(Api.GUEST), each));
      for (NodePool pool : pools) {
        List<Node> nodes =
            host.nodes().stream().filter(node -> pool.mayOwn(node, cluster.nodePools())).toList();
        if (nodes.size() < pool.nodes().orElse(pool.size().min())) {
          doubt(
              "only %s of %s were seen".formatted(Words.count(nodes.size(), "node"), pool.name()));
        }
        PoolRollout rollout = PoolRollout.of(pool, nodes.size());
        for (Node node : nodes) {
          Worker other = workers.putIfAbsent(node.name(), new Worker(node, pool, rollout));
          if (other != null && !other.rollout.equals(rollout)) {
            doubt("no label says which pool " + node.name() + " is of");
          }
        }
      }
      drains =
          new DrainsInTurn(
              tenants,
              workers.values().stream().map(each -> each.alone(workers.keySet())).toList(),
              node -> isReplaced(node.name()) ? node.successor() : node.inService());
    }

    private boolean isReplaced(String node) {
      return Stream.ofNullable(workers.get(node)).anyMatch(each -> each.rollout.replaces());
    }

    private void doubt(String reason) {
      doubts.add(new Verdict.Unsure(reason));
    }

    Stream<Verdict> verdicts() {
      budgets.values().forEach(this::doubtWhatWasNotSeen);
      Map<Resource, Stall> stalls = new LinkedHashMap<>();
      Map<Resource, Stall> together = new LinkedHashMap<>();
      for (Worker worker : workers.values()) {
        drain(worker, worker.alone(workers.keySet()), stalls);
        PoolRollout rollout = worker.rollout;
        int size =
            (int) workers.values().stream().filter(each -> each.pool.equals(worker.pool)).count();
        int width = Math.min(size, rollout.surge() + rollout.unavailable());
        if (width > Math.max(1, rollout.surge())) {
          drain(worker, worker.turn(workers.keySet(), width, rollout.surge()), together);
        }
      }
      // A node whose drain ends comes back, and frees the others. So nodes wait for each other only
      // through two budgets, or through one that has several pods on a node.
      if (together.size() > 1
          || together.values().stream()
              .flatMap(stall -> stall.evicted.stream())
              .anyMatch(pod -> !PodSpec.of(pod).keepsReplicasApart())
          || together.values().stream()
              .anyMatch(
                  stall -> stall.evicted.stream().map(PlacedPod::owner).distinct().count() > 1)) {
        together.forEach((budget, stall) -> keep(stalls, budget, stall));
      }
      drains
          .doubts()
          .forEach(
              (pod, reason) -> {
                if (stalls.keySet().stream()
                    .flatMap(budget -> Stream.ofNullable(budgets.get(budget)))
                    .noneMatch(budget -> budget.pods().contains(pod))) {
                  doubt(reason);
                }
              });
      return Stream.concat(
          stalls.entrySet().stream().map(each -> finding(each.getKey(), each.getValue())),
          doubts.stream());
    }

    private void doubtWhatWasNotSeen(Tenant.Budget budget) {
      Resource resource = budget.budget().resource();
      long seen =
          budget.pods().stream().filter(pod -> pod.state() == PlacedPod.State.READY).count();
      if (budget.budget().healthy().isPresent()
          ? seen < budget.budget().healthy().getAsInt()
          : budget.pods().isEmpty()) {
        doubt(
            "not all the pods of the budget %s/%s were seen"
                .formatted(resource.namespace(), resource.name()));
      }
      for (PlacedPod pod : budget.pods()) {
        if (!pod.node().isEmpty() && tenants.occupancy().nodeOf(pod).isEmpty()) {
          doubt("the node of " + pod.id() + " was not seen");
        } else if (isReplaced(pod.node())
            && !pod.claims().stream()
                .map(claim -> pod.namespace() + "/" + claim)
                .allMatch(tenants.occupancy().host().volumes()::containsKey)) {
          doubt(
              "a volume of %s was not seen, and may tie it to %s".formatted(pod.id(), pod.node()));
        }
      }
    }

    private void drain(Worker worker, MovedPods.Turn turn, Map<Resource, Stall> stalls) {
      Disruption disruption = drains.at(turn);
      Tenant guest = disruption.tenants().management();
      for (Verdict verdict : new PredictedStall().check(guest, disruption).toList()) {
        if (!(verdict instanceof Problem refusal)) {
          doubts.add(verdict);
          continue;
        }
        Resource subject = refusal.subject().on(Api.GUEST);
        List<PlacedPod> evicted =
            guest.budgets().stream()
                .filter(each -> each.budget().resource().ref().equals(subject.ref()))
                .flatMap(each -> each.pods().stream())
                .filter(disruption::evicts)
                .toList();
        keep(stalls, subject, new Stall(worker, refusal, evicted, turn.width()));
      }
    }

    private static void keep(Map<Resource, Stall> stalls, Resource budget, Stall stall) {
      stalls.merge(budget, stall, (a, b) -> Stall.PLAINEST.compare(b, a) < 0 ? b : a);
    }

    private Problem finding(Resource budget, Stall stall) {
      Worker worker = stall.worker;
      Problem refusal =
          drains.explaining(
              stall.refusal,
              pod ->
                  Stream.ofNullable(budgets.get(budget))
                      .anyMatch(each -> each.pods().contains(pod)));
      Optional<String> timeout = worker.rollout.drainTimeout();
      String message =
          "%s (evicting %s from %s%s)%s"
              .formatted(
                  stall.refusal.message(),
                  Words.list(stall.evicted.stream().map(PlacedPod::id).toList()),
                  worker.node.name(),
                  stall.width > 1 ? " and " + Words.count(stall.width - 1, "other node") : "",
                  timeout
                      .map(
                          "; after the nodeDrainTimeout of %s, the node goes with its pods"
                              ::formatted)
                      .orElse(""));
      return Problem.of(
              RULE, timeout.isPresent() ? Severity.WARNING : Severity.ERROR, budget, message)
          .evidence(stall.width > 1 ? List.of() : stall.arrivals())
          .evidence(refusal.evidence())
          .otherwise(
              stall.width > 1
                  ? "Lower maxUnavailable of %s, so that it drains one node at a time"
                      .formatted(worker.pool.name())
                  : refusal.manual().summary(),
              "See where it stands: " + Kubectl.command("describe", budget));
    }
  }
}
