package io.hcpreconciler.fix;

import io.hcpreconciler.finding.Step;
import io.hcpreconciler.fix.edit.EditedText;
import io.hcpreconciler.fix.edit.Editor;
import io.hcpreconciler.fix.edit.Uneditable;
import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The text of a file that holds Kubernetes objects. */
final class Manifest {
  private final String text;
  private final List<Document> documents;
  private final List<JsonNode> wanted;

  /** One line of JSON may hold many objects. */
  private record Start(int line, String name) {}

  private final Map<Start, List<ObjectNode>> objects = new HashMap<>();

  /** Throws {@link YamlException} if any document in it is broken. */
  Manifest(String text) {
    this.text = text;
    this.documents = YamlReader.documents(text);
    this.wanted = documents.stream().<JsonNode>map(document -> document.json().deepCopy()).toList();
    for (int i = 0; i < documents.size(); i++) {
      Document document = documents.get(i);
      index(
          wanted.get(i), "", new Origin(new Location("", document.line()), document.fieldLines()));
    }
  }

  /** Patches the object as the file has it, which is more than the rules were shown. */
  void patch(int line, Step.Patch step) {
    List<ObjectNode> found =
        objects.getOrDefault(new Start(line, step.object().name()), List.of()).stream()
            .filter(json -> is(json, step.object()))
            .toList();
    if (found.isEmpty()) {
      throw new Uneditable(step.object().display() + " is no longer at line " + line);
    }
    for (ObjectNode object : found) {
      JsonNode patched =
          Projection.apply(step.patch(), object)
              .orElseThrow(
                  () ->
                      new Uneditable(
                          "the patch does not apply to %s as line %d has it"
                              .formatted(step.object().display(), line)));
      ObjectNode copy = (ObjectNode) patched.deepCopy();
      object.removeAll().setAll(copy);
    }
  }

  EditedText edited() {
    return Editor.edit(text, documents, wanted);
  }

  private void index(JsonNode json, String pointer, Origin lines) {
    if (json instanceof ObjectNode object && !object.has("items")) {
      Start start = new Start(lines.locate(pointer).line(), Json.text(json, "/metadata/name"));
      objects.computeIfAbsent(start, any -> new ArrayList<>()).add(object);
      return;
    }
    String field = json.isArray() ? "" : "/items";
    List<JsonNode> items = Json.list(json, field);
    for (int i = 0; i < items.size(); i++) {
      index(items.get(i), pointer + field + "/" + i, lines);
    }
  }

  /** A manifest may leave out its namespace, and an item of a typed List its kind. */
  private static boolean is(JsonNode json, ObjectRef ref) {
    String kind = Json.text(json, "/kind");
    String namespace = Json.text(json, "/metadata/namespace");
    return (kind.isEmpty() || kind.equals(ref.kind()))
        && (namespace.isEmpty() || ref.namespace() == null || namespace.equals(ref.namespace()));
  }
}
