package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.OptionalInt;

/** A DaemonSet's counts. */
public record DaemonSet(Resource resource) {
  /** On how many nodes it should run; empty without a status. */
  public OptionalInt wanted() {
    return Json.integer(resource.json(), "/status/desiredNumberScheduled");
  }

  public int ready() {
    return Json.integer(resource.json(), "/status/numberReady").orElse(0);
  }
}
