package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A Node, as the scheduler and an SRE see it. */
public record Node(Resource resource) {
  public static final String UNSCHEDULABLE = "/spec/unschedulable";
  public static final String HOSTNAME = "kubernetes.io/hostname";
  public static final String ZONE = "topology.kubernetes.io/zone";
  public static final String WORKER = "node-role.kubernetes.io/worker";
  public static final String MASTER = "node-role.kubernetes.io/master";
  public static final String REMOTE_WORKER = "node.openshift.io/remote-worker";

  /** Keeps away the pods that do not tolerate it. */
  public record Taint(String key, String value, String effect) {
    static Taint of(JsonNode json) {
      return new Taint(
          Json.text(json, "/key"), Json.text(json, "/value"), Json.text(json, "/effect"));
    }

    public ObjectNode json() {
      return Json.object().put("key", key).put("value", value).put("effect", effect);
    }

    /** Whether a controller has set it for the node's state, and will take it off again. */
    public boolean isPassing() {
      return key.startsWith("node.kubernetes.io/")
          || key.startsWith("node.cloudprovider.kubernetes.io/")
          || key.endsWith("ClusterAutoscaler")
          || key.startsWith("karpenter.sh/")
          || key.equals("medik8s.io/drain");
    }

    /** As {@code kubectl taint} writes it. */
    public String display() {
      return key + (value.isEmpty() ? "" : "=" + value) + ":" + effect;
    }
  }

  public String name() {
    return resource.name();
  }

  public Map<String, String> labels() {
    return resource.labels();
  }

  /** One label, without building the whole map. */
  public Optional<String> label(String key) {
    JsonNode value = resource.json().path("metadata").path("labels").get(key);
    return value == null ? Optional.empty() : Optional.of(Json.text(value, ""));
  }

  public Optional<String> zone() {
    return label(ZONE)
        .or(() -> label("failure-domain.beta.kubernetes.io/zone"))
        .filter(zone -> !zone.isEmpty());
  }

  public boolean isWorker() {
    return label(WORKER).isPresent();
  }

  public boolean isControlPlane() {
    return label(MASTER).isPresent() || label("node-role.kubernetes.io/control-plane").isPresent();
  }

  /** A worker, an infra node, or a control plane node that doubles as a worker. */
  public boolean runsWorkloads() {
    return isWorker() || !isControlPlane();
  }

  public boolean isReady() {
    return resource.is("Ready");
  }

  /** Known not to be Ready. A manifest without a status is neither Ready nor down. */
  public boolean isDown() {
    // Asked of every node in every placement, so it parses no timestamps.
    for (JsonNode condition : resource.json().path("status").path("conditions")) {
      if (condition.path("type").asString("").equals("Ready")) {
        return !condition.path("status").asString("").equalsIgnoreCase("True");
      }
    }
    return false;
  }

  /** Whether the node controller, and not the kubelet, wrote its last status. */
  public boolean hasStoppedReporting() {
    return resource
        .condition("Ready")
        .filter(ready -> ready.status().equals("Unknown"))
        .isPresent();
  }

  /** When it was cordoned, if its taint says. */
  public Optional<Instant> cordonedSince() {
    return Json.list(resource.json(), "/spec/taints").stream()
        .filter(taint -> Taint.of(taint).key().equals("node.kubernetes.io/unschedulable"))
        .flatMap(taint -> Json.time(taint, "/timeAdded").stream())
        .findFirst();
  }

  /** One of the annotations through which its machine config is updated, or "". */
  public String machineConfig(String name) {
    return resource
        .json()
        .path("metadata")
        .path("annotations")
        .path("machineconfiguration.openshift.io/" + name)
        .asString("");
  }

  /** Whether it is on its way to another machine config, or has failed on the way. */
  public boolean isUpdating() {
    return !machineConfig("currentConfig").equals(machineConfig("desiredConfig"))
        || !Set.of("", "Done").contains(machineConfig("state"));
  }

  /** When the Ready condition last changed, whichever way. */
  public Optional<Instant> readySince() {
    return resource.condition("Ready").flatMap(Condition::since);
  }

  public boolean isCordoned() {
    return Json.isTrue(resource.json(), UNSCHEDULABLE);
  }

  public List<Taint> taints() {
    return Json.list(resource.json(), "/spec/taints").stream().map(Taint::of).toList();
  }

  /** The node as it is meant to be: Ready, not cordoned, and with only its lasting taints. */
  public Node inService() {
    if (!isDown() && !isCordoned() && taints().stream().noneMatch(Taint::isPassing)) {
      return this;
    }
    ObjectNode copy = (ObjectNode) resource.json().deepCopy();
    ArrayNode lasting = copy.putObject("spec").putArray("taints");
    Json.list(resource.json(), "/spec/taints").stream()
        .filter(taint -> !Taint.of(taint).isPassing())
        .forEach(lasting::add);
    if (copy.path("status") instanceof ObjectNode status) {
      status.remove("conditions");
    }
    return new Node(resource.with(copy));
  }

  /** A new node like it: only its name differs, in every label that holds the name. */
  public Node successor() {
    ObjectNode copy = (ObjectNode) inService().resource.json().deepCopy();
    String name = name() + " (new)";
    ObjectNode labels =
        copy.withObjectProperty("metadata").put("name", name).withObjectProperty("labels");
    labels()
        .forEach(
            (key, value) -> {
              if (value.equals(name()) || label(HOSTNAME).filter(value::equals).isPresent()) {
                labels.put(key, name);
              }
            });
    return new Node(resource.with(copy));
  }

  /** Those whose type is one of these, as its kubelet or its cloud last gave them. */
  public List<String> addresses(String... types) {
    return Json.list(resource.json(), "/status/addresses").stream()
        .filter(each -> List.of(types).contains(Json.text(each, "/type")))
        .map(each -> Json.text(each, "/address"))
        .toList();
  }

  /** Quantities by resource name; empty for a manifest without a status. */
  public Map<String, String> allocatable() {
    return Json.strings(resource.json(), "/status/allocatable");
  }
}
