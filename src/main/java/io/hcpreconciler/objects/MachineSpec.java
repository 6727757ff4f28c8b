package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The spec of a Machine, or of a MachineSet's template. What a provider lacks reads as "". */
public record MachineSpec(JsonNode json) {
  public String zone() {
    return provider("/placement/availabilityZone", "/zone", "/availabilityZone");
  }

  public String instanceType() {
    return provider("/instanceType", "/vmSize", "/machineType", "/flavor", "/profile");
  }

  /** Whether the cloud may take the instance back at any time. */
  public boolean isSpot() {
    JsonNode value = json.at("/providerSpec/value");
    return Json.has(value, "/spotMarketOptions")
        || Json.has(value, "/spotVMOptions")
        || Json.isTrue(value, "/preemptible")
        || provider("/marketType", "/provisioningModel").equals("Spot");
  }

  public NodeTemplate nodeTemplate() {
    return NodeTemplate.of(json, "/metadata/labels", "/taints");
  }

  private String provider(String... fields) {
    return Stream.of(fields)
        .map(field -> Json.text(json, "/providerSpec/value" + field))
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }
}
