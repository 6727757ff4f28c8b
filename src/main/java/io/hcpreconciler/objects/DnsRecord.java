package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.List;

/** A record that the ingress operator publishes in the cloud's DNS zones. */
public record DnsRecord(Resource resource) {
  public boolean isWildcardOf(String controller) {
    return resource.name().equals(controller + "-wildcard");
  }

  /**
   * What the provider said in each zone that refused it. Older releases set Failed, and not
   * Published.
   */
  public List<Condition> failures() {
    return Json.list(resource.json(), "/status/zones").stream()
        .flatMap(zone -> Json.list(zone, "/conditions").stream())
        .map(Condition::of)
        .filter(
            each ->
                each.type().equals("Published")
                    ? each.isFalse()
                    : each.type().equals("Failed") && each.isTrue())
        .toList();
  }
}
