package io.hcpreconciler.source.files.kustomize;

import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Tells which file of an overlay set each field of a built object: the last one that gives the
 * field the value that it has. Nothing is patched here.
 */
public final class FieldSources {
  private static final Pattern PLAIN_NAME = Pattern.compile("[a-z0-9.-]+");
  private static final Pattern LIST_ELEMENT = Pattern.compile("(.*)/\\d+");

  /**
   * A resource, a merge patch or one operation of a JSON patch.
   *
   * @param kind "" for any; so too {@code name}
   * @param field where in the object {@code value} goes
   * @param shifts the list whose elements it moves, or ""
   */
  private record Setter(
      String kind,
      String name,
      String field,
      JsonNode value,
      String shifts,
      boolean isResource,
      Function<String, Location> place) {
    JsonNode at(String pointer) {
      return isWithin(pointer, field)
          ? value.at(pointer.substring(field.length()))
          : MissingNode.getInstance();
    }
  }

  /** The last to be applied comes first. */
  private final Deque<Setter> setters = new ArrayDeque<>();

  private final Location kustomization;
  private final Set<String> sharedFiles;

  /**
   * @param names gives a file's name as the user would open it
   * @param sharedFiles the names of those that other overlays use too
   */
  public FieldSources(Overlay overlay, Function<Path, String> names, Set<String> sharedFiles) {
    this.kustomization = new Location(names.apply(overlay.top().file()), 1);
    this.sharedFiles = sharedFiles;
    for (Kustomization.Part part : overlay.parts()) {
      String file = names.apply(part.path());
      for (Document document : documents(part)) {
        Origin lines = new Origin(new Location(file, document.line()), document.fieldLines());
        // Only a block of text keeps its lines, and it starts below its key.
        boolean isOneLine = !part.inline().isEmpty() && !part.inline().strip().contains("\n");
        add(
            part,
            document.json(),
            "",
            at -> new Location(file, part.line() + (isOneLine ? 0 : lines.locate(at).line())));
      }
    }
  }

  /** A field that no file gives its value, as after a replacement, is put at the kustomization. */
  public Origin originOf(JsonNode built) {
    List<Setter> its = settersOf(built);
    Map<String, Integer> lines = new HashMap<>();
    Map<String, String> files = new HashMap<>();
    pointers(built.path("spec"), "/spec")
        .forEach(
            pointer -> {
              Location place = locate(its, pointer, built.at(pointer));
              lines.put(pointer, place.line());
              files.put(pointer, place.file());
            });
    Location start = resource(its).map(setter -> setter.place().apply("")).orElse(kustomization);
    return new Origin(start, lines, files, sharedFiles);
  }

  /** Whether the build left it as its file has it, so that a correction belongs in that file. */
  public boolean isAsWritten(JsonNode built) {
    List<Setter> its = settersOf(built);
    return resource(its)
        .filter(
            written ->
                its.stream()
                    .allMatch(
                        each ->
                            each.isResource()
                                || !(each.field().startsWith("/spec") || each.value().has("spec"))))
        .filter(
            written ->
                Stream.of("/spec", "/metadata/name")
                    .allMatch(at -> written.at(at).equals(built.at(at))))
        .map(written -> Json.text(written.value(), "/metadata/namespace"))
        .filter(
            namespace ->
                namespace.isEmpty() || namespace.equals(Json.text(built, "/metadata/namespace")))
        .isPresent();
  }

  private static Optional<Setter> resource(List<Setter> its) {
    return its.stream().filter(Setter::isResource).findFirst();
  }

  private Location locate(List<Setter> its, String pointer, JsonNode value) {
    for (Setter setter : its) {
      JsonNode set = setter.at(pointer);
      if (value.isContainer() ? set.isContainer() : set.equals(value)) {
        return setter.place().apply(pointer.substring(setter.field().length()));
      }
      if (!setter.shifts().isEmpty() && isWithin(pointer, setter.shifts())) {
        break;
      }
    }
    return kustomization;
  }

  /** None, unless it is plain which resource it was built from: overlays rename things. */
  private List<Setter> settersOf(JsonNode built) {
    String kind = Json.text(built, "/kind");
    String name = Json.text(built, "/metadata/name");
    List<Setter> resources =
        setters.stream().filter(each -> each.isResource() && each.kind().equals(kind)).toList();
    Setter resource =
        Stream.<Predicate<Setter>>of(
                each -> each.name().equals(name), each -> name.contains(each.name()), each -> true)
            .map(test -> resources.stream().filter(test).toList())
            .filter(found -> found.size() == 1)
            .map(found -> found.get(0))
            .findFirst()
            .orElse(null);
    if (resource == null) {
      return List.of();
    }
    List<String> names = List.of("", name, resource.name());
    return setters.stream()
        .filter(each -> each.kind().isEmpty() || each.kind().equals(kind))
        .filter(each -> each.isResource() ? each.equals(resource) : names.contains(each.name()))
        .toList();
  }

  private void add(
      Kustomization.Part part, JsonNode json, String pointer, Function<String, Location> place) {
    JsonNode target = part.target();
    String kind = target.isEmpty() ? Json.text(json, "/kind") : Json.text(target, "/kind");
    String written =
        target.isEmpty() ? Json.text(json, "/metadata/name") : Json.text(target, "/name");
    // A target's name may be a regular expression.
    String name = target.isEmpty() || PLAIN_NAME.matcher(written).matches() ? written : "";
    if (json.isArray() || json.has("items")) {
      String list = json.isArray() ? "" : "/items";
      for (int i = 0; i < json.at(list).size(); i++) {
        add(part, json.at(list).path(i), pointer + list + "/" + i, place);
      }
    } else if (json.has("op")) {
      String op = Json.text(json, "/op");
      Matcher element = LIST_ELEMENT.matcher(Json.text(json, "/path"));
      String shifts = element.matches() && !op.equals("replace") ? element.group(1) : "";
      if (!op.equals("test")) {
        setters.push(
            new Setter(
                kind,
                name,
                Json.text(json, "/path"),
                json.path("value"),
                shifts,
                false,
                at -> place.apply(pointer + "/value" + at)));
      }
    } else {
      setters.push(
          new Setter(kind, name, "", json, "", !part.isPatch(), at -> place.apply(pointer + at)));
    }
  }

  private static List<Document> documents(Kustomization.Part part) {
    try {
      String text = part.inline().isEmpty() ? Kustomization.text(part.path()) : part.inline();
      return YamlReader.documents(text);
    } catch (IOException | YamlException e) {
      return List.of(); // Kustomize took it, so all that is lost is its lines.
    }
  }

  private static boolean isWithin(String pointer, String field) {
    return pointer.equals(field) || pointer.startsWith(field + "/");
  }

  private static Stream<String> pointers(JsonNode node, String pointer) {
    Stream<String> below =
        Json.children(node)
            .flatMap(each -> pointers(each.getValue(), pointer + "/" + each.getKey()));
    return node.isMissingNode() ? Stream.empty() : Stream.concat(Stream.of(pointer), below);
  }
}
