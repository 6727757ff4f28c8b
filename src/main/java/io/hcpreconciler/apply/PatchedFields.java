package io.hcpreconciler.apply;

import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.store.Change;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The fields that a patch changes, so that it can be recognised and taken back. */
public final class PatchedFields {
  /** As deep as a node selector, which has a meaning only as a whole. */
  private static final int DEPTH = 3;

  private PatchedFields() {}

  /** A list counts as one field, since its indexes shift. */
  static List<Change.Field> changedBy(List<PatchOp> patch, JsonNode before, JsonNode after) {
    List<String> paths =
        patch.stream()
            .filter(op -> !op.op().equals("test"))
            .map(op -> field(op.path(), before))
            .distinct()
            .toList();
    return paths.stream()
        .filter(path -> paths.stream().noneMatch(outer -> path.startsWith(outer + "/")))
        .map(path -> new Change.Field(path, before.at(path), after.at(path)))
        .toList();
  }

  /** The patch that puts back what a write found. */
  static Step.Patch inverse(Change.Write write) {
    return new Step.Patch(
        write.step().object(),
        "",
        write.fields().stream()
            .filter(field -> !Objects.equals(field.before(), field.after()))
            .map(
                field ->
                    field.before() == null
                        ? PatchOp.remove(field.path())
                        : PatchOp.add(field.path(), field.before()))
            .toList());
  }

  public static long generation(Resource object) {
    return object.json().at("/metadata/generation").asLong(0);
  }

  /** What the cluster says of a write whose answer we never had. */
  static Change.State fate(Change.Write write, Optional<Resource> now) {
    Optional<Resource> same = now.filter(object -> object.uid().equals(write.uid()));
    if (write.step() instanceof Step.Evict) {
      return same.isEmpty() || same.get().isBeingDeleted()
          ? Change.State.MADE
          : Change.State.NOT_MADE;
    } else if (same.isEmpty()) {
      return Change.State.UNKNOWN;
    } else if (generation(same.get()) == write.generation()) {
      return Change.State.NOT_MADE;
    }
    return write.fields().stream().allMatch(field -> field.isWrittenIn(same.get().json()))
        ? Change.State.MADE
        : Change.State.UNKNOWN;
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
