package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a MachineSet or a NodePool puts on each of its Nodes. */
public record NodeTemplate(Map<String, String> labels, List<Node.Taint> taints) {
  private static final List<String> SET_BY_KUBELET =
      List.of("kubernetes.io/", "beta.kubernetes.io/", "node.kubernetes.io/", "node.openshift.io/");

  static NodeTemplate of(JsonNode json, String labels, String taints) {
    return new NodeTemplate(
        Json.strings(json, labels), Json.list(json, taints).stream().map(Node.Taint::of).toList());
  }

  /**
   * The Ready worker that a new machine would become. A sibling lends its size and the labels that
   * the kubelet sets, but none that a person put on it.
   *
   * @param zone "" if it is not known
   */
  public Node launch(Api api, String name, String zone, Optional<Node> sibling) {
    ObjectNode json = Json.object().put("apiVersion", "v1").put("kind", "Node");
    ObjectNode all = json.putObject("metadata").put("name", name).putObject("labels");
    all.put("kubernetes.io/os", "linux").put(Node.WORKER, "");
    sibling.map(Node::labels).orElse(Map.of()).entrySet().stream()
        .filter(label -> SET_BY_KUBELET.stream().anyMatch(label.getKey()::startsWith))
        .forEach(label -> all.put(label.getKey(), label.getValue()));
    labels.forEach(all::put);
    all.put(Node.HOSTNAME, name);
    Optional.of(zone)
        .filter(known -> !known.isEmpty())
        .or(() -> sibling.flatMap(Node::zone))
        .ifPresent(known -> all.put(Node.ZONE, known));
    ArrayNode tainted = json.putObject("spec").putArray("taints");
    taints.forEach(each -> tainted.add(each.json()));
    ObjectNode status = json.putObject("status");
    status.putArray("conditions").addObject().put("type", "Ready").put("status", "True");
    sibling.map(Node::allocatable).orElse(Map.of()).forEach(status.putObject("allocatable")::put);
    return new Node(new Resource(api, json));
  }
}
