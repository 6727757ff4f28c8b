package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a simulation needs of a pod. A fleet has tens of thousands, so equal parts are shared.
 *
 * @param node "" until it is scheduled
 * @param spec only the fields that the scheduler's filters read
 * @param claims the names of its volume claims
 * @param lastCrash absent unless it has restarted often
 */
public record PlacedPod(
    String namespace,
    String name,
    String node,
    Map<String, String> labels,
    JsonNode spec,
    Optional<Pod.Owner> owner,
    String component,
    List<String> claims,
    State state,
    boolean isVirtualMachine,
    Optional<Instant> lastCrash) {
  // A plan's defaults. A team's thresholds delay its actions, and make no drain safer.
  private static final int MANY_RESTARTS = 5;
  private static final Duration SETTLED = Duration.ofMinutes(10);

  /** What an eviction makes of it. */
  public enum State {
    PENDING,
    UNREADY,
    READY
  }

  /** Makes the pods of one cluster. */
  public static final class Factory {
    private static final List<String> SCHEDULED_BY =
        List.of(
            "nodeSelector",
            "tolerations",
            "topologySpreadConstraints",
            "hostNetwork",
            "overhead",
            "resources",
            "priority",
            "priorityClassName",
            "preemptionPolicy",
            "resourceClaims",
            "runtimeClassName",
            "schedulingGates",
            "schedulerName");
    private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";

    private final Map<Object, Object> shared = new HashMap<>();

    /** Empty for a pod that has finished or is leaving. */
    public Optional<PlacedPod> of(Resource resource) {
      Pod pod = new Pod(resource);
      if (pod.isFinished() || pod.isTerminating()) {
        return Optional.empty();
      }
      Map<String, String> labels = new HashMap<>();
      resource.labels().forEach((key, value) -> labels.put(share(key), share(value)));
      return Optional.of(
          new PlacedPod(
              share(resource.namespace()),
              pod.name(),
              share(pod.nodeName()),
              share(Map.copyOf(labels)),
              spec(resource.json().path("spec")),
              share(pod.owner()),
              share(pod.component()),
              share(Pod.claimsIn(resource.json())),
              pod.isReady()
                  ? State.READY
                  : pod.phase().equals("Pending") ? State.PENDING : State.UNREADY,
              pod.isVirtualMachine(),
              pod.lastCrash(MANY_RESTARTS, SETTLED)));
    }

    private JsonNode spec(JsonNode whole) {
      ObjectNode spec = only(whole, SCHEDULED_BY);
      for (String list : List.of("containers", "initContainers")) {
        ArrayNode containers = Json.array();
        whole
            .path(list)
            .forEach(
                each -> containers.add(only(each, List.of("resources", "ports", "restartPolicy"))));
        spec.set(list, share(containers));
      }
      ObjectNode affinity = Json.object();
      whole.path("affinity").properties().stream()
          .filter(each -> each.getValue().has(REQUIRED))
          .forEach(each -> affinity.set(each.getKey(), only(each.getValue(), List.of(REQUIRED))));
      return share(spec.set("affinity", share(affinity)));
    }

    private ObjectNode only(JsonNode object, List<String> fields) {
      ObjectNode kept = Json.object();
      fields.stream()
          .filter(object::hasNonNull)
          .forEach(name -> kept.set(name, share(object.path(name))));
      return kept;
    }

    @SuppressWarnings("unchecked") // each value is its own key
    private <T> T share(T value) {
      return (T) shared.computeIfAbsent(value, first -> first);
    }
  }

  /** Its replacement, on that node and in that state. */
  public PlacedPod on(String other, State then) {
    return new PlacedPod(
        namespace,
        name,
        other,
        labels,
        spec,
        owner,
        component,
        claims,
        then,
        isVirtualMachine,
        lastCrash);
  }

  public String id() {
    return namespace + "/" + name;
  }

  /** {@code NS/NAME} of its workload, or of its virtual machine. */
  public String componentId() {
    return namespace + "/" + component;
  }

  /** Whether it cannot be counted on, even if it is Ready at this moment. */
  public boolean keepsCrashing(Instant now) {
    return lastCrash.filter(end -> now.isBefore(end.plus(SETTLED))).isPresent();
  }

  /** A DaemonSet's pod or a static one, which a drain leaves alone and which runs nowhere else. */
  public boolean belongsToNode() {
    return isOwnedBy("DaemonSet") || isOwnedBy("Node");
  }

  public boolean isOwnedBy(String kind) {
    return owner.filter(each -> each.kind().equals(kind)).isPresent();
  }

  public boolean hasLabel(String key, String value) {
    return value.equals(labels.get(key));
  }

  /** Names its Deployment or StatefulSet, or else itself, as the subject of a finding. */
  public Resource workload(Api api) {
    boolean named = isOwnedBy("Deployment") || isOwnedBy("StatefulSet");
    ObjectNode json =
        Json.object()
            .put("apiVersion", named ? "apps/v1" : "v1")
            .put("kind", named ? owner.orElseThrow().kind() : "Pod");
    json.putObject("metadata").put("namespace", namespace).put("name", named ? component : name);
    return new Resource(api, json);
  }
}
