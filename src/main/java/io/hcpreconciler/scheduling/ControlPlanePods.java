package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Stands in for the pods of a hosted control plane: what HyperShift asks of their nodes. */
public record ControlPlanePods(HostedCluster hosted) {
  public static final String SELECTOR = "/spec/nodeSelector";

  public Map<String, String> nodeSelector() {
    return Json.strings(hosted.resource().json(), SELECTOR);
  }

  /** Equal for two clusters whose pods the same nodes would take, but for a taint of their own. */
  public List<Object> demands() {
    return List.of(
        nodeSelector(),
        hosted.resource().json().at("/spec/tolerations"),
        hosted.platform(),
        replicas());
  }

  /** How many replicas etcd and the API servers have. */
  public int replicas() {
    return hosted.hasHighlyAvailableControlPlane() ? 3 : 1;
  }

  /**
   * Places one replicated component on the nodes as they are meant to be. A management node that
   * reboots is not a fault in the spec of every cluster that it hosts.
   */
  public Placement placeOn(List<Node> managementNodes) {
    return placeNow(managementNodes.stream().map(Node::inService).toList());
  }

  /** The same on the nodes as they are, cordoned or down. */
  public Placement placeNow(List<Node> managementNodes) {
    return Scheduler.place(pod(), replicas(), managementNodes, List.of());
  }

  PodSpec pod() {
    ObjectNode spec = Json.object();
    nodeSelector().forEach(spec.putObject("nodeSelector")::put);
    ArrayNode tolerations =
        spec.putArray("tolerations")
            .addAll(Json.list(hosted.resource().json(), "/spec/tolerations"));
    Map.of("control-plane", "true", "cluster", hosted.controlPlaneNamespace())
        .forEach(
            (key, value) ->
                tolerations
                    .addObject()
                    .put("key", "hypershift.openshift.io/" + key)
                    .put("value", value)
                    .put("effect", "NoSchedule"));
    ArrayNode terms =
        spec.withArray("/affinity/podAntiAffinity/requiredDuringSchedulingIgnoredDuringExecution");
    for (String key :
        hosted.platform().has(Platform.Trait.ZONES_OPTIONAL)
            ? List.of(Node.HOSTNAME)
            : List.of(Node.HOSTNAME, Node.ZONE)) {
      terms.addObject().put("topologyKey", key).putObject("labelSelector");
    }
    return new PodSpec(hosted.controlPlaneNamespace(), Map.of(), spec);
  }
}
