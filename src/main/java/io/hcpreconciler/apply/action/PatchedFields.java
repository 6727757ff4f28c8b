package io.hcpreconciler.apply.action;

import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.store.Change;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The fields that a patch changes, so that it can be recognised and taken back. */
public final class PatchedFields {

  private PatchedFields() {}

  /** A list counts as one field, since its indexes shift, and so does a node selector. */
  static List<Change.Field> changedBy(List<PatchOp> patch, JsonNode before, JsonNode after) {
    List<String> paths = patch.stream().map(op -> field(op.path(), before)).distinct().toList();

    return paths.stream()
        .filter(path -> paths.stream().noneMatch(outer -> path.startsWith(outer + "/")))
        .map(path -> new Change.Field(path, before.at(path), after.at(path)))
        .toList();
  }

  /** The patch that puts back what a write found. The server drops a map that it has emptied. */
  static List<PatchOp> restoring(List<Change.Field> fields, Resource now) {
    List<PatchOp> patch = new ArrayList<>();
    for (Change.Field field : fields) {
      JsonNode before = field.before();
      if (!Objects.equals(before, field.after())) {
        Resource soFar = Projection.apply(patch, now.json()).map(now::with).orElse(now);
        patch.add(
            before == null
                ? PatchOp.remove(field.path())
                : PatchOp.set(soFar, field.path(), before));
      }
    }
    return patch;
  }

  private static String field(String pointer, JsonNode object) {
    String path = "";
    for (String segment : Stream.of(pointer.split("/", -1)).skip(1).toList()) {
      if (object.at(path).isArray() || path.endsWith("/nodeSelector")) {
        break;
      }
      path += "/" + segment;
    }
    return path;
  }
}
