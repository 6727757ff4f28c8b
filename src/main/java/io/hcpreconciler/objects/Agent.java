package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.Optional;

/** A host that has booted the discovery image, and that a NodePool can take. */
public record Agent(Resource resource) {
  /** The namespace of the control plane that has taken it; "" while it is free. */
  public String controlPlane() {
    return Json.text(resource.json(), "/spec/clusterDeploymentName/namespace");
  }

  /** Why the pool cannot take it, as the provider's {@code findAgent} decides; empty if it can. */
  public Optional<String> obstacle(NodePool pool) {
    if (!controlPlane().isEmpty() || resource.is("Bound")) {
      return Optional.of("in use");
    } else if (!pool.agentSelector().matches(resource.labels())) {
      return Optional.of("not matched by the agentLabelSelector");
    } else if (!Json.isTrue(resource.json(), "/spec/approved")) {
      return Optional.of("not approved");
    }
    return failedValidation().map(any -> "failing validation");
  }

  public Optional<Condition> failedValidation() {
    return resource.condition("Validated").filter(each -> !each.isTrue());
  }
}
