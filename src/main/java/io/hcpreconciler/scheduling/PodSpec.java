package io.hcpreconciler.scheduling;

import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A pod or a pod template, as the scheduler's filters see it. */
public record PodSpec(String namespace, Map<String, String> labels, JsonNode spec) {
  static final String REQUIRED = "/requiredDuringSchedulingIgnoredDuringExecution";

  /** The fields that can keep a pod off a node in ways that the model leaves out. */
  private static final Map<String, String> UNMODELLED =
      new TreeMap<>(
          Map.of(
              "/affinity/podAffinity" + REQUIRED + "/0",
              "required pod affinity",
              "/resourceClaims/0",
              "resource claims",
              "/runtimeClassName",
              "a runtime class",
              "/schedulingGates/0",
              "scheduling gates"));

  public static PodSpec of(Resource pod) {
    return new PodSpec(pod.namespace(), pod.labels(), pod.json().path("spec"));
  }

  public static PodSpec of(PlacedPod pod) {
    return new PodSpec(pod.namespace(), pod.labels(), pod.spec());
  }

  public Map<String, String> nodeSelector() {
    return Json.strings(spec, "/nodeSelector");
  }

  /** The nodes that the node selector and the required node affinity both take. */
  public Predicate<Node> selection() {
    return NodeSelection.of(this).takes();
  }

  /** The node's taints that keep this pod away. */
  public List<Node.Taint> untolerated(Node node) {
    return Taints.of(this).untolerated(node);
  }

  /** Whether two replicas cannot share a node. */
  public boolean keepsReplicasApart() {
    return !HostPorts.of(this).ports().isEmpty() || !AntiAffinity.apartBy(this).isEmpty();
  }

  /** Admission fills in a pod's priority. A template has only the name of its class. */
  public int priority() {
    return Json.integer(spec, "/priority")
        .orElse(
            switch (Json.text(spec, "/priorityClassName")) {
              case "system-node-critical" -> 2_000_001_000;
              case "system-cluster-critical" -> 2_000_000_000;
              default -> 0;
            });
  }

  /** Those that would give way to it. */
  Predicate<Resident> victims() {
    int priority =
        Json.text(spec, "/preemptionPolicy").equals("Never") ? Integer.MIN_VALUE : priority();
    return other -> other.priority() < priority;
  }

  /** The same pod, if no other gave way to it. */
  public PodSpec withoutPreemption() {
    return spec.deepCopy() instanceof ObjectNode copy
        ? new PodSpec(namespace, labels, copy.put("preemptionPolicy", "Never"))
        : this;
  }

  /** What the pod asks for that no filter models. */
  List<String> unmodelled() {
    List<String> found = new ArrayList<>();
    UNMODELLED.forEach(
        (pointer, name) -> {
          if (Json.has(spec, pointer)) {
            found.add(name);
          }
        });
    if (!Set.of("", "default-scheduler").contains(Json.text(spec, "/schedulerName"))) {
      found.add("another scheduler");
    }
    return found;
  }

  static boolean isSidecar(JsonNode initContainer) {
    return Json.text(initContainer, "/restartPolicy").equals("Always");
  }
}
