package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A Machine, of the machine API or of Cluster API, that might be deleted for its set to replace.
 */
public record FailedWorker(Resource resource) {
  public boolean hasFailed() {
    return Json.text(resource.json(), "/status/phase").equals("Failed");
  }

  /** Why it must be left to a person. */
  public Optional<String> objection() {
    return Stream.of(
            Map.entry("has not Failed", !hasFailed()),
            Map.entry("is being deleted already", resource.isBeingDeleted()),
            Map.entry("has had a Node", Json.has(resource.json(), "/status/nodeRef")),
            Map.entry("is a control plane Machine", isControlPlane()),
            Map.entry(
                "is an Agent's",
                Json.text(resource.json(), "/spec/infrastructureRef/kind")
                    .equals(Kind.AGENT_MACHINE.kind())),
            Map.entry("has no MachineSet to replace it", !hasSet()))
        .filter(Map.Entry::getValue)
        .findFirst()
        .map(each -> "Machine " + resource.name() + " " + each.getKey());
  }

  private boolean isControlPlane() {
    return new Machine(resource).isControlPlane()
        || resource.labels().containsKey("cluster.x-k8s.io/control-plane");
  }

  private boolean hasSet() {
    return Json.list(resource.json(), "/metadata/ownerReferences").stream()
        .anyMatch(owner -> Json.text(owner, "/kind").equals("MachineSet"));
  }
}
