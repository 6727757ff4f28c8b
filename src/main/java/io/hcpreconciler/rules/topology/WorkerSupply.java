package io.hcpreconciler.rules.topology;

import io.hcpreconciler.objects.Bounds;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Proposal;
import io.hcpreconciler.scheduling.routers.Routers;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.stream.Stream;

/** Where a cluster's workers come from, and how many its routers need. */
interface WorkerSupply {
  /** A NodePool or a MachineSet, and the field that holds its size. */
  record Pool(Resource resource, Bounds size, String field) {
    String describe() {
      return resource.kind()
          + " "
          + resource.name()
          + (size.min() == size.max()
              ? " asks for " + size.min()
              : " scales from " + size.min() + " to " + size.max());
    }
  }

  List<Pool> pools();

  /** The workers that belong to no pool. */
  int outsiders();

  /** The most routers of one controller that each need a worker. */
  int routers();

  List<Node> nodesOf(Resource pool, int count);

  /** Ways to add this many workers. */
  List<Proposal> raise(int workers);

  /** A pinned controller is left out: more workers would not help it. */
  static int mostApart(Stream<Routers> all) {
    return all.filter(
            routers -> routers.doubt().isEmpty() && routers.controller().pinnedTo().isEmpty())
        .filter(routers -> routers.pod().keepsReplicasApart())
        .mapToInt(Routers::replicas)
        .max()
        .orElse(0);
  }

  /** Whether the routers that want the pools' workers have room, where the nodes are known. */
  static boolean suffice(Cluster cluster, Stream<Routers> routers) {
    return !cluster.has(Input.NODES) || routers.allMatch(each -> each.on(cluster).provablyFit());
  }
}
