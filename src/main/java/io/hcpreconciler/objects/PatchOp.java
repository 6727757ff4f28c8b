package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One RFC 6902 operation. */
public record PatchOp(String op, String path, @Nullable JsonNode value) {
  /** Asserts that the field still holds what the object holds now. */
  public static PatchOp test(Resource resource, String path) {
    JsonNode current = resource.json().at(path);
    if (current.isMissingNode()) {
      throw new IllegalArgumentException(resource.ref().display() + " has no " + path);
    }
    return new PatchOp("test", path, current);
  }

  public static PatchOp add(String path, JsonNode value) {
    return new PatchOp("add", path, value);
  }

  /** Sets a field of an object, and adds those of its parents that the object lacks. */
  public static PatchOp set(Resource resource, String path, JsonNode value) {
    JsonPointer field = JsonPointer.compile(path);
    return resource.json().at(field.head()).isContainer()
        ? add(path, value)
        : set(
            resource,
            field.head().toString(),
            Json.object().set(field.last().getMatchingProperty(), value));
  }

  public static PatchOp replace(String path, JsonNode value) {
    return new PatchOp("replace", path, value);
  }

  public static PatchOp remove(String path) {
    return new PatchOp("remove", path, null);
  }

  /** The patch as the API server takes it. */
  public static ArrayNode toJson(List<PatchOp> patch) {
    ArrayNode json = Json.array();
    for (PatchOp each : patch) {
      ObjectNode op = json.addObject().put("op", each.op).put("path", each.path);
      if (!each.op.equals("remove")) {
        op.set("value", each.value);
      }
    }
    return json;
  }
}
