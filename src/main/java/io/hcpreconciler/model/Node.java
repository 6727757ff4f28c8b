package io.hcpreconciler.model;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A Node, as the scheduler and an SRE see it. */
public record Node(Resource resource) {
  public static final String HOSTNAME = "kubernetes.io/hostname";
  public static final String ZONE = "topology.kubernetes.io/zone";
  public static final String WORKER = "node-role.kubernetes.io/worker";
  public static final String MASTER = "node-role.kubernetes.io/master";

  /** Keeps away the pods that do not tolerate it. */
  public record Taint(String key, String value, String effect) {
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

  public boolean isReady() {
    return resource.is("Ready");
  }

  /** When the Ready condition last changed, whichever way. */
  public Optional<Instant> readySince() {
    return resource.condition("Ready").flatMap(Condition::since);
  }

  public boolean isCordoned() {
    return Json.isTrue(resource.json(), "/spec/unschedulable");
  }

  public List<Taint> taints() {
    return Json.list(resource.json(), "/spec/taints").stream()
        .map(t -> new Taint(Json.text(t, "/key"), Json.text(t, "/value"), Json.text(t, "/effect")))
        .toList();
  }

  /** Quantities by resource name; empty for a manifest without a status. */
  public Map<String, String> allocatable() {
    return Json.strings(resource.json(), "/status/allocatable");
  }
}
