package io.hcpreconciler.source.files.read;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.support.Json;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * Adds the v1beta1 form of those v1alpha1 fields that a rule would otherwise misread. Nothing is
 * moved or removed, so a pointer to a field of the file stays valid.
 */
final class OldApi {
  private static final Map<String, String> NETWORKS =
      Map.of(
          "machineCIDR",
          "machineNetwork",
          "podCIDR",
          "clusterNetwork",
          "serviceCIDR",
          "serviceNetwork");

  private OldApi() {}

  static void convert(Kind kind, ObjectNode json, Map<String, Integer> lines) {
    if (!Json.text(json, "/apiVersion").endsWith("/v1alpha1")
        || !(json.path("spec") instanceof ObjectNode spec)) {
      return;
    }
    if (kind == Kind.NODE_POOL && spec.hasNonNull("nodeCount") && !spec.hasNonNull("replicas")) {
      spec.set("replicas", spec.get("nodeCount"));
      shareLine(lines, "/spec/nodeCount", "/spec/replicas");
    }
    if (json.path("status") instanceof ObjectNode status && status.hasNonNull("nodeCount")) {
      status.putIfAbsent("replicas", status.get("nodeCount"));
    }
    if (kind == Kind.HOSTED_CLUSTER) {
      if (!spec.hasNonNull("controllerAvailabilityPolicy")) {
        spec.put("controllerAvailabilityPolicy", "SingleReplica");
      }
      if (spec.path("networking") instanceof ObjectNode networking) {
        NETWORKS.forEach(
            (old, current) -> {
              String cidr = Json.text(networking, "/" + old);
              if (!cidr.isEmpty() && networking.path(current).isEmpty()) {
                networking.putArray(current).addObject().put("cidr", cidr);
                shareLine(lines, "/spec/networking/" + old, "/spec/networking/" + current);
              }
            });
      }
    }
  }

  private static void shareLine(Map<String, Integer> lines, String old, String current) {
    Integer line = lines.get(old);
    if (line != null) {
      lines.put(current, line);
    }
  }
}
