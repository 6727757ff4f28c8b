package io.hcpreconciler.fix.repository;

import io.hcpreconciler.fix.edit.Uneditable;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.source.files.read.Wrapper;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Location;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.JsonNodeException;
import tools.jackson.databind.node.ObjectNode;

/**
 * One object that a repository asks to exist.
 *
 * @param pointer its place in the document, which may lead on into {@link Wrapper#RAW}'s text
 * @param json with a Template's parameters filled in
 * @param carriers the wrappers around it, the outermost first
 */
record Declaration(
    Deployable from,
    int document,
    JsonNode root,
    String pointer,
    JsonNode json,
    List<Carrier> carriers) {

  /** A wrapper, and its place in the document. */
  record Carrier(Wrapper wrapper, JsonNode json, String pointer) {
    String name() {
      return Json.text(json, "/metadata/name");
    }
  }

  static List<Declaration> in(Deployable from, int document, JsonNode root) {
    return new Declaration(from, document, root, "", root, List.of()).contents("").toList();
  }

  /** An item of a typed List has no kind of its own. */
  private Stream<Declaration> contents(String kindOfItems) {
    String kind = json.has("kind") ? Json.text(json, "/kind") : kindOfItems;
    if (json.isArray() || kind.endsWith("List")) {
      String list = json.isArray() ? "" : "/items";
      return Json.children(json.at(list))
          .map(item -> inner(list + "/" + item.getKey(), item.getValue(), carriers))
          .flatMap(item -> item.contents(kind.replaceFirst("List$", "")));
    }
    Wrapper wrapper = Wrapper.of(json).orElse(null);
    if (wrapper != null) {
      List<Carrier> around =
          Stream.concat(carriers.stream(), Stream.of(new Carrier(wrapper, json, pointer))).toList();
      return wrapper.everything(json).entrySet().stream()
          .flatMap(each -> inner(each.getKey(), each.getValue(), around).contents(""));
    }
    return json instanceof ObjectNode object
        ? Stream.of(
            json.has("kind") ? this : inner("", object.deepCopy().put("kind", kind), carriers))
        : Stream.empty();
  }

  private Declaration inner(String below, JsonNode object, List<Carrier> around) {
    return new Declaration(from, document, root, pointer + below, object, around);
  }

  String name() {
    return Json.text(json, "/metadata/name");
  }

  String namespace() {
    return Json.text(json, "/metadata/namespace");
  }

  boolean is(Kind kind) {
    String apiVersion = Json.text(json, "/apiVersion");
    return Json.text(json, "/kind").equals(kind.kind())
        && (apiVersion.isEmpty() || apiVersion.startsWith(kind.group() + "/"));
  }

  /** A manifest may leave out its namespace. */
  boolean is(ObjectRef object) {
    return is(object.knownKind())
        && name().equals(object.name())
        && (namespace().isEmpty() || namespace().equals(object.namespace()));
  }

  Optional<Carrier> carrier(Wrapper wrapper) {
    return carriers.stream().filter(each -> each.wrapper() == wrapper).findFirst();
  }

  Location locate(String field) {
    return from.locate(document, root, pointer + field);
  }

  /** Such as "a.yaml:3", or "base/a.yaml:3 (in the overlay overlays/b)". */
  String where(String field) {
    Location at = locate(field);
    return at.file()
        + ":"
        + at.line()
        + (from.place().isFolder() ? " (in the overlay " + from.place().name() + ")" : "");
  }

  /** As it is once the drafts are written. */
  Declaration after(Drafts drafts) throws IOException {
    List<JsonNode> documents = from.documents(drafts);
    return documents.stream()
        .skip(document)
        .limit(1)
        .flatMap(now -> in(from, document, now).stream())
        .filter(each -> each.pointer.equals(pointer) && each.name().equals(name()))
        .findFirst()
        .orElseThrow(() -> new IOException("somebody else has just changed it"));
  }

  void change(Drafts drafts, List<Difference> changes) throws IOException {
    JsonNode wanted = root.deepCopy();
    int raw = pointer.indexOf(Wrapper.RAW);
    if (raw < 0) {
      change(wanted.at(pointer), changes);
    } else {
      int end = raw + Wrapper.RAW.length();
      Drafts.editText(
          wanted,
          pointer.substring(0, end),
          inner -> change(inner.get(0).at(pointer.substring(end)), changes));
    }
    from.change(drafts, document, wanted);
  }

  private void change(JsonNode written, List<Difference> changes) {
    for (Difference change : changes) {
      if (!written.at(change.pointer()).equals(json.at(change.pointer()))) {
        throw new Uneditable(
            "a parameter of the Template sets the field; change its value by hand");
      }
    }
    try {
      changes.forEach(change -> change.makeIn(written));
    } catch (JsonNodeException e) {
      throw new Uneditable("a field on the way to the change is no map or list there");
    }
  }
}
