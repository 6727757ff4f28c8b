package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Selector;
import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** The node selector and the required node affinity must both take the node. */
record NodeSelection(Predicate<Node> takes) implements Filter {
  private static final String AFFINITY = "/affinity/nodeAffinity" + PodSpec.REQUIRED;

  static NodeSelection of(PodSpec pod) {
    Predicate<Node> byLabels = Selector.of(pod.nodeSelector())::matches;
    return new NodeSelection(
        Json.has(pod.spec(), AFFINITY)
            ? byLabels.and(
                Json.list(pod.spec(), AFFINITY + "/nodeSelectorTerms").stream()
                    .map(NodeSelection::term)
                    .reduce(node -> false, Predicate::or))
            : byLabels);
  }

  @Override
  public Room room(Node node, List<Resident> staying) {
    return takes.test(node)
        ? Room.UNLIMITED
        : Room.none(Rejection.Obstacle.NOT_SELECTED, "not selected");
  }

  static Predicate<Node> term(JsonNode term) {
    Selector labels = Selector.ofExpressions(Json.list(term, "/matchExpressions"));
    Selector fields = Selector.ofExpressions(Json.list(term, "/matchFields"));
    return node ->
        !(labels.isEmpty() && fields.isEmpty())
            && labels.matches(node)
            && fields.matches(Map.of("metadata.name", node.name()));
  }
}
