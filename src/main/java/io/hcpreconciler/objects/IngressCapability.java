package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;

/** Whether a hosted cluster gets routers at all. */
public record IngressCapability(HostedCluster hosted) {
  public boolean isDisabled() {
    return Json.list(hosted.resource().json(), "/spec/capabilities/disabled").stream()
        .anyMatch(each -> Json.text(each, "").equals("Ingress"));
  }
}
