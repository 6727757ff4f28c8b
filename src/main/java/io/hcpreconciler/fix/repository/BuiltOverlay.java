package io.hcpreconciler.fix.repository;

import com.google.common.collect.Lists;
import io.hcpreconciler.fix.edit.Uneditable;
import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.io.yaml.Encoding;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.io.yaml.YamlWriter;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.source.files.kustomize.FieldSources;
import io.hcpreconciler.source.files.kustomize.Kustomization;
import io.hcpreconciler.source.files.kustomize.KustomizeProgram;
import io.hcpreconciler.source.files.kustomize.Overlay;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a kustomize overlay builds. An edit counts only once a copy of the overlay has been built
 * with it, and gives exactly what is wanted.
 *
 * @param isOwn whether a file may be edited for this overlay alone
 */
record BuiltOverlay(
    Place place,
    Overlay overlay,
    KustomizeProgram program,
    Function<Path, String> names,
    Predicate<Path> isOwn)
    implements Deployable {

  @Override
  public List<JsonNode> documents(Drafts drafts) throws IOException {
    Map<Path, String> texts = new HashMap<>();
    drafts.all().forEach((file, draft) -> texts.put(file, draft.after()));
    return YamlReader.documents(Encoding.decode(program.build(overlay, texts))).stream()
        .map(Document::json)
        .toList();
  }

  @Override
  public Location locate(int document, JsonNode json, String pointer) {
    return new FieldSources(overlay, names, Set.of()).originOf(json).locate(pointer);
  }

  @Override
  public void change(Drafts drafts, int document, JsonNode wanted) throws IOException {
    List<JsonNode> all = new ArrayList<>(documents(drafts));
    JsonNode built = all.set(document, wanted);
    List<Difference> changes = Difference.between("", built, wanted);
    Drafts inPlace = drafts.copy();
    if (editSetters(inPlace, built, changes) && builds(inPlace, all)) {
      drafts.adopt(inPlace);
      return;
    }
    Path top = overlay.top().file();
    if (!isOwn.test(top)) {
      throw new Uneditable(
          "another overlay is built on " + names.apply(top) + ", and would change too");
    }
    drafts.edit(top, names.apply(top), documents -> addPatch(documents.get(0), built, changes));
    if (!builds(drafts, all)) {
      throw new Uneditable(
          "no edit of the files of "
              + place.name()
              + " builds this change and no other; make it by hand");
    }
  }

  private boolean builds(Drafts drafts, List<JsonNode> wanted) {
    try {
      return documents(drafts).equals(wanted);
    } catch (IOException e) {
      return false;
    }
  }

  /** Makes each change where the field is set. False if that is in a file that others use. */
  private boolean editSetters(Drafts drafts, JsonNode built, List<Difference> changes)
      throws IOException {
    for (Difference change : changes) {
      for (Kustomization.Part part : Lists.reverse(overlay.parts())) {
        Consumer<List<JsonNode>> edit =
            documents -> documents.forEach(each -> makeIn(each, part, built, change));
        Drafts tried = drafts.copy();
        String before = drafts.text(part.path());
        try {
          tried.edit(
              part.path(),
              names.apply(part.path()),
              part.inline().isEmpty()
                  ? edit
                  : documents -> Drafts.editText(documents.get(0), part.pointer(), edit));
        } catch (Uneditable | YamlException e) {
          continue; // If the field is set there, the build will show it.
        }
        if (tried.text(part.path()).equals(before)) {
          continue;
        } else if (!isOwn.test(part.path())) {
          return false;
        }
        drafts.adopt(tried);
        // Below a field that is removed, an earlier value would show.
        if (!change.after().isMissingNode()) {
          break;
        }
      }
    }
    return true;
  }

  /**
   * In a resource, a merge patch or a JSON patch, if that is about the object and has the field.
   */
  private static void makeIn(
      JsonNode json, Kustomization.Part part, JsonNode built, Difference change) {
    if (json.has("items")) {
      json.path("items").forEach(item -> makeIn(item, part, built, change));
      return;
    }
    boolean isAimed = !part.target().isEmpty();
    String kind = isAimed ? Json.text(part.target(), "/kind") : Json.text(json, "/kind");
    String name = isAimed ? Json.text(part.target(), "/name") : Json.text(json, "/metadata/name");
    // An overlay may add a prefix or a suffix to a name.
    if (!(kind.isEmpty() || kind.equals(Json.text(built, "/kind")))
        || !Json.text(built, "/metadata/name").contains(name)) {
      return;
    }
    if (!(json instanceof ArrayNode operations)) {
      makeWhereSet(json, change);
      return;
    }
    for (int i = operations.size() - 1; i >= 0; i--) {
      String path = Json.text(operations.get(i), "/path");
      if (change.after().isMissingNode() && Difference.isWithin(path, change.pointer())) {
        operations.remove(i);
      } else if (Difference.isWithin(change.pointer(), path)
          && !Json.text(operations.get(i), "/op").equals("test")) {
        makeWhereSet(
            operations.get(i), change.at("/value" + change.pointer().substring(path.length())));
      }
    }
  }

  private static void makeWhereSet(JsonNode json, Difference change) {
    if (change.before().isMissingNode()
        ? json.at(change.parent()).isObject()
        : Json.has(json, change.pointer())) {
      change.makeIn(json);
    }
  }

  /** The overlay overrides what it shares with others. */
  private static void addPatch(JsonNode kustomization, JsonNode built, List<Difference> changes) {
    List<PatchOp> patch =
        changes.stream()
            .map(
                each ->
                    each.after().isMissingNode()
                        ? PatchOp.remove(each.pointer())
                        : each.before().isMissingNode()
                            ? PatchOp.add(each.pointer(), each.after())
                            : PatchOp.replace(each.pointer(), each.after()))
            .toList();
    ObjectNode entry = kustomization.withArray("/patches").addObject();
    entry
        .putObject("target")
        .put("kind", Json.text(built, "/kind"))
        .put("name", Json.text(built, "/metadata/name"));
    entry.put("patch", YamlWriter.write(PatchOp.toJson(patch)).stripTrailing());
  }
}
