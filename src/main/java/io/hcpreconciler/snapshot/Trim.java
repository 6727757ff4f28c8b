package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Kind;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Drops what no rule reads from an object that was just parsed. That is most of a pod, and every
 * place where a credential may have been written inline.
 */
public final class Trim {
  private static final Set<String> POD_FIELDS =
      Set.of("volumes", "imagePullSecrets", "securityContext");
  private static final List<String> CONTAINER_FIELDS =
      List.of("name", "image", "ports", "resources", "restartPolicy");

  private Trim() {}

  /** Changes {@code json} in place, and returns it. */
  public static ObjectNode trim(Kind kind, ObjectNode json) {
    if (json.path("metadata") instanceof ObjectNode metadata) {
      metadata.remove("managedFields");
      if (metadata.path("annotations") instanceof ObjectNode annotations) {
        annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
      }
    }
    switch (kind) {
      case POD -> trimPodSpec(json.path("spec"));
      case DEPLOYMENT, STATEFUL_SET -> trimPodSpec(json.at("/spec/template/spec"));
      case NODE -> remove(json.path("status"), Set.of("images", "volumesAttached", "volumesInUse"));
      case CLUSTER_OPERATOR -> remove(json.path("status"), Set.of("relatedObjects", "extension"));
      case HOSTED_CLUSTER ->
          remove(json.at("/status/version"), Set.of("availableUpdates", "conditionalUpdates"));
      case CLUSTER_VERSION ->
          remove(json.path("status"), Set.of("availableUpdates", "conditionalUpdates"));
      default -> {}
    }
    return json;
  }

  private static void trimPodSpec(JsonNode spec) {
    remove(spec, POD_FIELDS);
    for (String list : List.of("initContainers", "containers", "ephemeralContainers")) {
      for (JsonNode each : spec.path(list)) {
        if (each instanceof ObjectNode container) {
          container.retain(CONTAINER_FIELDS);
        }
      }
    }
  }

  private static void remove(JsonNode node, Set<String> fields) {
    if (node instanceof ObjectNode object) {
      object.remove(fields);
    }
  }
}
