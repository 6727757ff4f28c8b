package io.hcpreconciler.harness;

import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a kubelet can report. A pod that is not Ready is held at its first container, init or not.
 */
public enum PodState {
  READY(""),
  /** The first init container runs, and waits for a dependency. Ends when that is Ready. */
  WAITING(""),
  CRASH_LOOP("CrashLoopBackOff"),
  OUT_OF_MEMORY("CrashLoopBackOff"),
  IMAGE_MISSING("ImagePullBackOff"),
  CONFIG_MISSING("CreateContainerConfigError");

  private final String waitingReason;

  PodState(String waitingReason) {
    this.waitingReason = waitingReason;
  }

  /**
   * A copy of the pod that has been in this state for that long. One that has run stays Running.
   */
  public ObjectNode applyTo(JsonNode pod, Duration age, int restarts) {
    ObjectNode copy = (ObjectNode) pod.deepCopy();
    boolean ready = this == READY;
    boolean initialized = ready || pod.at("/spec/initContainers").isEmpty();
    boolean running =
        ready
            || (initialized && crashes())
            || pod.at("/status/phase").asString("").equals("Running");
    ObjectNode status =
        copy.withObject("/status")
            .put("phase", running ? "Running" : "Pending")
            .put("startTime", Manifests.ago(age));
    String unready = ready ? "" : "ContainersNotReady";
    status
        .putArray("conditions")
        .add(Manifests.condition("PodScheduled", true, "", age))
        .add(
            Manifests.condition(
                "Initialized", initialized, initialized ? "" : "ContainersNotInitialized", age))
        .add(Manifests.condition("ContainersReady", ready, unready, age))
        .add(Manifests.condition("Ready", ready, unready, age));
    ArrayNode inits = status.putArray("initContainerStatuses");
    for (JsonNode container : pod.at("/spec/initContainers")) {
      ObjectNode entry = add(inits, container);
      if (ready) {
        entry.set("state", terminated(0, "Completed", age));
      }
    }
    ArrayNode mains = status.putArray("containerStatuses");
    for (JsonNode container : pod.at("/spec/containers")) {
      ObjectNode entry = add(mains, container).put("started", ready);
      if (ready) {
        entry.set("state", running(age));
      }
    }
    ObjectNode first =
        ((ObjectNode) (inits.isEmpty() ? mains : inits).get(0)).put("restartCount", restarts);
    if (!ready) {
      first.set("state", this == WAITING ? running(age) : waiting(waitingReason));
    }
    if (crashes()) {
      Duration lately = age.isZero() ? age : Duration.ofMinutes(1);
      first.set(
          "lastState",
          this == OUT_OF_MEMORY
              ? terminated(137, "OOMKilled", lately)
              : terminated(1, "Error", lately));
    }
    return copy;
  }

  private boolean crashes() {
    return this == CRASH_LOOP || this == OUT_OF_MEMORY;
  }

  private ObjectNode add(ArrayNode statuses, JsonNode container) {
    return statuses
        .addObject()
        .put("name", container.path("name").asString(""))
        .put("image", container.path("image").asString(""))
        .put("ready", this == READY)
        .put("restartCount", 0)
        .set("state", waiting("PodInitializing"));
  }

  private static JsonNode waiting(String reason) {
    return state("waiting", Map.of("reason", reason));
  }

  private static JsonNode running(Duration age) {
    return state("running", Map.of("startedAt", Manifests.ago(age)));
  }

  private static JsonNode terminated(int code, String reason, Duration age) {
    String time = Manifests.ago(age);
    return state(
        "terminated",
        Map.of("exitCode", code, "reason", reason, "startedAt", time, "finishedAt", time));
  }

  private static JsonNode state(String name, Map<String, ?> fields) {
    return Manifests.JSON.valueToTree(Map.of(name, fields));
  }
}
