package io.hcpreconciler.apply.action;

import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.store.Change;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The fields that a patch changes, so that it can be recognised and taken back. */
public final class PatchedFields {
  /** As deep as a node selector, which has a meaning only as a whole. */
  private static final int DEPTH = 3;

  private PatchedFields() {}

  /** A list counts as one field, since its indexes shift. */
  static List<Change.Field> changedBy(List<PatchOp> patch, JsonNode before, JsonNode after) {
    List<String> paths = patch.stream().map(op -> field(op.path(), before)).distinct().toList();

    return paths.stream()
        .filter(path -> paths.stream().noneMatch(outer -> path.startsWith(outer + "/")))
        .map(path -> new Change.Field(path, before.at(path), after.at(path)))
        .toList();
  }

  /** The patch that puts back what a write found. */
  static List<PatchOp> restoring(List<Change.Field> fields) {
    return fields.stream()
        .filter(field -> !Objects.equals(field.before(), field.after()))
        .map(
            field ->
                field.before() == null
                    ? PatchOp.remove(field.path())
                    : PatchOp.add(field.path(), field.before()))
        .toList();
  }

  private static String field(String pointer, JsonNode object) {
    String path = "";
    for (String segment : Stream.of(pointer.split("/", -1)).skip(1).limit(DEPTH).toList()) {
      if (object.at(path).isArray()) {
        break;
      }
      path += "/" + segment;
    }
    return path;
  }
}
