package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;

/** A Kubernetes Service. */
public record Service(Resource resource) {
  /** Whether it asks for a load balancer, and has not been given one. */
  public boolean awaitsLoadBalancer() {
    return Json.text(resource.json(), "/spec/type").equals("LoadBalancer")
        && Json.list(resource.json(), "/status/loadBalancer/ingress").isEmpty()
        && !resource.isBeingDeleted();
  }
}
