package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.NodeTemplate;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The nodes that a guest would have once its pools have followed their changed specs. */
final class PoolNodes {
  /** Routers need no more, and a pool may allow thousands. */
  private static final int MOST_ADDED = 20;

  private PoolNodes() {}

  static Cluster after(ClusterChange change) {
    Cluster cluster = change.after();
    if (!cluster.has(Input.NODES)) {
      return cluster;
    }
    List<Node> present = cluster.all(Input.NODES, Node::new);
    List<Node> nodes = new ArrayList<>(present);
    for (ClusterChange.Edit edit : change.of(Kind.NODE_POOL).toList()) {
      NodePool pool = new NodePool(edit.to());
      Optional<NodePool> old = edit.from().map(NodePool::new);
      List<Node> own = present.stream().filter(pool::owns).toList();
      nodes.removeAll(own);
      old.ifPresent(
          was ->
              own.stream()
                  .limit(pool.size().max())
                  .forEach(
                      node ->
                          nodes.add(relabelled(node, was.nodeTemplate(), pool.nodeTemplate()))));
      // Those that it lacks already are no more likely to come.
      int added =
          pool.size().max() - Math.max(own.size(), old.map(was -> was.size().max()).orElse(0));
      Optional<Node> sibling = Stream.concat(own.stream(), present.stream()).findFirst();
      for (int i = 1; i <= Math.min(added, MOST_ADDED); i++) {
        nodes.add(
            pool.nodeTemplate()
                .launch(
                    sibling.map(node -> node.resource().api()).orElse(Api.GUEST),
                    "%s (new %d)".formatted(pool.name(), i),
                    "",
                    sibling));
      }
    }
    return cluster.with(Input.NODES, nodes.stream().map(Node::resource).toList());
  }

  private static Node relabelled(Node node, NodeTemplate old, NodeTemplate next) {
    JsonNode json = node.resource().json().deepCopy();
    ObjectNode labels = json.withObject("/metadata/labels").remove(old.labels().keySet());
    labels.put(Node.WORKER, "");
    next.labels().forEach(labels::put);
    ArrayNode taints = json.withObject("/spec").putArray("taints");
    Stream.concat(
            node.taints().stream().filter(each -> !old.taints().contains(each)),
            next.taints().stream())
        .forEach(each -> taints.add(each.json()));
    return new Node(node.resource().with(json));
  }
}
