package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The pod must tolerate the node's {@code NoSchedule} and {@code NoExecute} taints. */
record Taints(List<JsonNode> tolerations) implements Filter {
  private static final Set<String> OPERATORS = Set.of("", "Equal", "Exists");

  static Taints of(PodSpec pod) {
    return new Taints(Json.list(pod.spec(), "/tolerations"));
  }

  @Override
  public Room room(Node node, List<Resident> staying) {
    List<String> taints = untolerated(node).stream().map(Node.Taint::display).toList();
    return taints.isEmpty()
        ? Room.UNLIMITED
        : Room.none(Rejection.Obstacle.TAINT, "tainted " + Words.list(taints));
  }

  @Override
  public List<String> unknown() {
    return tolerations.stream().allMatch(each -> OPERATORS.contains(Json.text(each, "/operator")))
        ? List.of()
        : List.of("a toleration's operator");
  }

  List<Node.Taint> untolerated(Node node) {
    return node.taints().stream()
        .filter(taint -> !taint.effect().equals("PreferNoSchedule") && !tolerates(taint))
        .toList();
  }

  boolean tolerates(Node.Taint taint) {
    return tolerations.stream()
        .anyMatch(
            each ->
                isAnyOr(Json.text(each, "/effect"), taint.effect())
                    && isAnyOr(Json.text(each, "/key"), taint.key())
                    && (Json.text(each, "/operator").equals("Exists")
                        || Json.text(each, "/value").equals(taint.value())));
  }

  private static boolean isAnyOr(String asked, String actual) {
    return asked.isEmpty() || asked.equals(actual);
  }
}
