package io.hcpreconciler.harness;

import java.time.Duration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a kubelet can report. A fault holds a pod at its first container, init or not. A pod that
 * has run goes back to an init container only when its node reboots, and is reported so.
 */
public enum PodState {
  /** Every container runs. The pod is Ready unless a readiness gate holds it out. */
  READY,
  /** The last init container runs, and waits for a dependency. Ends when that is Ready. */
  WAITING,
  CRASH_LOOP,
  OUT_OF_MEMORY,
  IMAGE_MISSING,
  CONFIG_MISSING,
  /** A volume does not mount, so the pod has no sandbox and no container can start. */
  VOLUME_MISSING;

  /** A copy of the pod that has been in this state for that long, after at least those restarts. */
  public ObjectNode applyTo(JsonNode pod, Duration age, int restarts) {
    return new KubeletReport(pod, this, age, restarts).write();
  }
}
