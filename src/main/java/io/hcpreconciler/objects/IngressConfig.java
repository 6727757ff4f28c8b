package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;

/** The cluster-wide Ingress configuration. */
public record IngressConfig(Resource resource) {
  public String domain() {
    return Json.text(resource.json(), "/spec/domain");
  }

  public boolean placesRoutersOnControlPlane() {
    return Json.text(resource.json(), "/status/defaultPlacement").equals("ControlPlane");
  }
}
