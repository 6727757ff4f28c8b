package io.hcpreconciler.fix.repository;

import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One field that differs between two values.
 *
 * @param before a missing node if the field is added; so too {@code after} if it is removed
 */
record Difference(String pointer, JsonNode before, JsonNode after) {
  /** As deep as maps, and lists of one length, go. */
  static List<Difference> between(String pointer, JsonNode before, JsonNode after) {
    if (before.equals(after)) {
      return List.of();
    } else if ((before.isObject() && after.isObject())
        || (before.isArray() && after.isArray() && before.size() == after.size())) {
      return Stream.concat(Json.children(before), Json.children(after))
          .map(child -> "/" + child.getKey())
          .distinct()
          .flatMap(at -> between(pointer + at, before.at(at), after.at(at)).stream())
          .toList();
    }
    return List.of(new Difference(pointer, before, after));
  }

  static boolean isWithin(String pointer, String field) {
    return pointer.equals(field) || pointer.startsWith(field + "/");
  }

  String parent() {
    return pointer.substring(0, pointer.lastIndexOf('/'));
  }

  Difference at(String other) {
    return new Difference(other, before, after);
  }

  /** In place, with any parents that the root lacks. */
  void makeIn(JsonNode root) {
    JsonPointer last = JsonPointer.compile(pointer).last();
    if (root.at(parent()) instanceof ArrayNode list) {
      int index = last.getMatchingIndex();
      if (after.isMissingNode()) {
        list.remove(index);
      } else if (index < 0) {
        list.add(after);
      } else if (before.isMissingNode() || index >= list.size()) {
        list.insert(index, after);
      } else {
        list.set(index, after);
      }
    } else if (!after.isMissingNode()) {
      if (last.getMatchingIndex() == 0 || last.getMatchingProperty().equals("-")) {
        root.withArray(parent()).add(after);
      } else {
        root.withObject(parent()).set(last.getMatchingProperty(), after);
      }
    } else if (root.at(parent()) instanceof ObjectNode map) {
      map.remove(last.getMatchingProperty());
    }
  }
}
