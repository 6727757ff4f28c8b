package io.hcpreconciler.harness;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A pod's status as kubelet 1.34 with containerd writes it: the containers first, and from them the
 * phase and the conditions.
 */
record KubeletReport(JsonNode pod, PodState state, Duration age, int restarts) {
  ObjectNode write() {
    List<ObjectNode> inits = statuses("initContainers", "initContainerStatuses");
    List<ObjectNode> mains = statuses("containers", "containerStatuses");
    boolean hasRun = mains.stream().anyMatch(main -> main.has("containerID"));
    if (state == PodState.VOLUME_MISSING || (!inits.isEmpty() && state != PodState.READY)) {
      mains.stream().filter(KubeletReport::isRunning).forEach(this::endWithNode);
    }
    if (state != PodState.VOLUME_MISSING) {
      advance(inits, mains);
    }

    ObjectNode copy = (ObjectNode) pod.deepCopy();
    ObjectNode status = copy.withObject("/status").put("phase", phase(inits, mains));
    status.put(
        "startTime",
        Stream.of(Manifests.ago(age), status.path("startTime").asString(Manifests.ago(age)))
            .sorted()
            .findFirst()
            .orElseThrow());
    status.putArray("initContainerStatuses").addAll(inits);
    status.putArray("containerStatuses").addAll(mains);
    status.set(
        "conditions", conditions(hasRun || inits.stream().allMatch(KubeletReport::isReady), mains));
    return copy;
  }

  /** Takes the containers in their order, as far as the state lets them get. */
  private void advance(List<ObjectNode> inits, List<ObjectNode> mains) {
    ObjectNode held =
        inits.isEmpty()
            ? mains.get(0)
            : inits.get(state == PodState.WAITING ? inits.size() - 1 : 0);
    for (ObjectNode init : inits) {
      if (state != PodState.READY && init.equals(held)) {
        hold(init);
        return;
      }
      set(init, terminated(0, "Completed", age), true).put("containerID", id(init));
    }
    mains.stream().skip(state == PodState.READY ? 0 : 1).forEach(main -> start(main, true));
    if (state != PodState.READY) {
      hold(held);
    }
  }

  private void hold(ObjectNode container) {
    String name = container.path("name").asString("");
    switch (state) {
      case CRASH_LOOP, OUT_OF_MEMORY -> {
        Duration lately = age.isZero() ? age : Duration.ofMinutes(1);
        set(
                container,
                waiting(
                    "CrashLoopBackOff",
                    "back-off 5m0s restarting failed container="
                        + name
                        + " pod="
                        + Manifests.name(pod)),
                false)
            .put("containerID", id(container))
            .set(
                "lastState",
                state == PodState.CRASH_LOOP
                    ? terminated(1, "Error", lately)
                    : terminated(137, "OOMKilled", lately));
      }
      case IMAGE_MISSING ->
          set(
              container,
              waiting("ImagePullBackOff", "Back-off pulling image " + container.path("image")),
              false);
      case CONFIG_MISSING ->
          set(
              container,
              waiting("CreateContainerConfigError", "secret \"absent\" not found"),
              false);
      default -> start(container, false);
    }
    container.put("restartCount", Math.max(restarts, container.path("restartCount").asInt(0)));
  }

  private void start(ObjectNode container, boolean ready) {
    if (container.has("containerID") && !isRunning(container)) {
      container.put("restartCount", container.path("restartCount").asInt(0) + 1);
      if (reason(container).equals("Unknown")) {
        container.set("lastState", container.get("state"));
      }
    }
    set(container, named("running", Map.of("startedAt", Manifests.ago(age))), ready)
        .put("containerID", id(container));
  }

  private void endWithNode(ObjectNode container) {
    JsonNode ended = terminated(255, "Unknown", age);
    ended.withObject("/terminated").set("startedAt", container.at("/state/running/startedAt"));
    set(container, ended, false);
  }

  /**
   * Pending while an init container runs or has yet to, or a container has never run. One that has
   * failed does not count, so a crash loop in an init container is Running after a reboot.
   */
  private static String phase(List<ObjectNode> inits, List<ObjectNode> mains) {
    boolean initializing =
        inits.stream().anyMatch(init -> !isReady(init) && !reason(init).equals("CrashLoopBackOff"));
    return initializing || !mains.stream().allMatch(main -> main.has("containerID"))
        ? "Pending"
        : "Running";
  }

  private ArrayNode conditions(boolean initialized, List<ObjectNode> mains) {
    boolean containersReady = mains.stream().allMatch(KubeletReport::isReady);
    boolean gatesOpen =
        pod.at("/spec/readinessGates")
            .valueStream()
            .allMatch(gate -> holds(gate.path("conditionType")));
    List<ObjectNode> own =
        List.of(
            condition("PodReadyToStartContainers", state != PodState.VOLUME_MISSING, ""),
            condition("Initialized", initialized, "ContainersNotInitialized"),
            condition(
                "Ready",
                containersReady && gatesOpen,
                containersReady ? "ReadinessGatesNotReady" : "ContainersNotReady"),
            condition("ContainersReady", containersReady, "ContainersNotReady"),
            condition("PodScheduled", true, ""));
    ArrayNode all = Manifests.JSON.createArrayNode();
    pod.at("/status/conditions")
        .valueStream()
        .filter(
            other ->
                own.stream()
                    .noneMatch(condition -> condition.get("type").equals(other.get("type"))))
        .forEach(all::add);
    return all.addAll(own);
  }

  private boolean holds(JsonNode type) {
    return pod.at("/status/conditions")
        .valueStream()
        .anyMatch(
            condition ->
                condition.path("type").equals(type)
                    && condition.path("status").asString("").equals("True"));
  }

  private ObjectNode condition(String type, boolean holds, String whyNot) {
    return Manifests.condition(type, holds, holds ? "" : whyNot, age);
  }

  /** What was last reported of each container, or else that it has yet to be created. */
  private List<ObjectNode> statuses(String specField, String statusField) {
    String pending =
        pod.at("/spec/initContainers").isEmpty() ? "ContainerCreating" : "PodInitializing";
    List<ObjectNode> statuses = new ArrayList<>();
    for (JsonNode container : pod.path("spec").path(specField)) {
      ObjectNode fresh =
          Manifests.JSON
              .createObjectNode()
              .put("restartCount", 0)
              .set("name", container.get("name"))
              .set("image", container.get("image"));
      statuses.add(
          pod.path("status")
              .path(statusField)
              .valueStream()
              .filter(status -> status.path("name").equals(container.get("name")))
              .map(status -> (ObjectNode) status.deepCopy())
              .findFirst()
              .orElseGet(() -> set(fresh, waiting(pending, ""), false)));
    }
    return statuses;
  }

  private static ObjectNode set(ObjectNode container, JsonNode state, boolean ready) {
    return container.put("ready", ready).put("started", state.has("running")).set("state", state);
  }

  private String id(JsonNode container) {
    return "containerd://"
        + pod.at("/metadata/uid").asString("")
        + "-"
        + container.path("name").asString("");
  }

  private static boolean isReady(JsonNode container) {
    return container.path("ready").asBoolean(false);
  }

  private static boolean isRunning(JsonNode container) {
    return container.path("state").has("running");
  }

  private static String reason(JsonNode container) {
    return String.join("", container.path("state").findValuesAsString("reason"));
  }

  private static JsonNode waiting(String reason, String message) {
    return named("waiting", Map.of("reason", reason, "message", message));
  }

  private static JsonNode terminated(int code, String reason, Duration age) {
    String time = Manifests.ago(age);
    return named(
        "terminated",
        Map.of("exitCode", code, "reason", reason, "startedAt", time, "finishedAt", time));
  }

  private static JsonNode named(String state, Map<String, ?> fields) {
    return Manifests.JSON.valueToTree(Map.of(state, fields));
  }
}
