package io.hcpreconciler.rules.topology;

import io.hcpreconciler.model.Cluster;
import io.hcpreconciler.model.IngressCapability;
import io.hcpreconciler.model.Input;
import io.hcpreconciler.model.Node;
import io.hcpreconciler.model.NodePool;
import io.hcpreconciler.model.Remedy;
import io.hcpreconciler.model.Resource;
import io.hcpreconciler.rules.Proposal;
import io.hcpreconciler.scheduling.Routers;
import io.hcpreconciler.scheduling.Workers;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A hosted cluster's workers. */
record NodePoolSupply(Cluster cluster) implements WorkerSupply {
  /** The platforms whose nodes join without HyperShift making them. */
  private static final Set<String> SELF_SERVED = Set.of("None", "IBMCloud");

  @Override
  public List<Input> needs() {
    return List.of(Input.HOSTED_CLUSTER, Input.NODE_POOLS);
  }

  @Override
  public List<Pool> pools() {
    return NodePool.of(cluster).stream()
        .map(pool -> new Pool(pool.resource(), pool.size(), pool.sizeField()))
        .toList();
  }

  @Override
  public int outsiders() {
    if (cluster
        .hostedCluster()
        .filter(hosted -> SELF_SERVED.contains(hosted.platform()))
        .isEmpty()) {
      return 0;
    }
    int pooled = NodePool.of(cluster).stream().mapToInt(pool -> pool.size().min()).sum();
    return Math.max(0, cluster.ifSeen(Input.NODES).size() - pooled);
  }

  /** Until there is a guest to ask, the policy says how many routers it will get. */
  @Override
  public int routers() {
    if (!cluster.ifSeen(Input.INGRESS_CONTROLLERS).isEmpty()) {
      return WorkerSupply.mostApart(Routers.in(cluster).stream());
    }
    return cluster
            .hostedCluster()
            .filter(
                hosted ->
                    hosted.hasHighlyAvailableInfrastructure()
                        && !new IngressCapability(hosted).isDisabled())
            .isPresent()
        ? 2
        : 0;
  }

  @Override
  public List<Node> nodesOf(Resource pool, int count) {
    return Workers.from(cluster, new NodePool(pool), count);
  }

  /** A pool at zero was put there on purpose, and one that is short would only fall shorter. */
  @Override
  public List<Proposal> raise(int workers) {
    return NodePool.of(cluster).stream()
        .filter(pool -> pool.size().min() > 0 && pool.missingNodes() == 0)
        .filter(pool -> !pool.autoscales() || pool.size().min() + workers <= pool.size().max())
        .flatMap(pool -> proposal(pool, pool.size().min() + workers).stream())
        .toList();
  }

  private Optional<Proposal> proposal(NodePool pool, int size) {
    int added = Math.max(0, size - pool.nodes().orElse(pool.size().min()));
    UnaryOperator<Cluster> aftermath =
        patched ->
            MissingNodes.arrive(
                patched.replace(
                    new NodePool(patched.find(pool.resource().ref()).orElseThrow())
                        .withMoreNodes(added)
                        .resource()),
                Workers.from(patched, pool, added));
    if (!WorkerSupply.suffice(aftermath.apply(cluster), Routers.in(cluster).stream())) {
      return Optional.empty();
    }
    return Optional.of(
        new Proposal.Patches(
            Remedy.Mode.REVIEW,
            (pool.autoscales() ? "Raise the autoscaling minimum of " : "Scale ")
                + "NodePool "
                + pool.name()
                + " to "
                + size,
            "The platform must have machines to give, and they cost money. Scaling down again drains a node of the NodePool's choice.",
            List.of(pool.raiseTo(size)),
            aftermath,
            after ->
                "The NodePools keep a worker for each of the "
                    + routers()
                    + " routers"
                    + MissingNodes.outlook(after)));
  }
}
