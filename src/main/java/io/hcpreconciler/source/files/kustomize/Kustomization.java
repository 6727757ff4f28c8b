package io.hcpreconciler.source.files.kustomize;

import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.io.yaml.Encoding;
import io.hcpreconciler.io.yaml.YamlException;
import io.hcpreconciler.io.yaml.YamlReader;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.support.Failures;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** One kustomization file: what it refers to, and why it must not be built, if so. */
public final class Kustomization {
  /** The names that kustomize looks for in a folder. */
  public static final List<String> NAMES =
      List.of("kustomization.yaml", "kustomization.yml", "Kustomization");

  /**
   * Why there can be no build.
   *
   * @param hidesObjects whether objects of any kind may come from what was refused
   */
  public record Obstacle(Path file, int line, String reason, boolean hidesObjects) {}

  /**
   * A resource or a patch.
   *
   * @param inline its text, if that stands in the kustomization below {@code line}; else ""
   * @param pointer where that text is in the kustomization; else ""
   * @param target what a patch is aimed at; a missing node if it says so itself
   */
  public record Part(
      Path path, String inline, String pointer, int line, JsonNode target, boolean isPatch) {}

  private static final Set<String> LISTING = words("apiVersion kind metadata resources bases");
  private static final Set<String> KEEPING_SPECS =
      words(
          "namespace labels commonLabels commonAnnotations images imageTags configMapGenerator"
              + " secretGenerator generatorOptions generators validators buildMetadata sortOptions crds"
              + " openapi configurations inventory helmGlobals helmCharts helmChartInflationGenerator");
  private static final Set<String> CHANGING_SPECS =
      words(
          "namePrefix nameSuffix components patches patchesStrategicMerge patchesJson6902"
              + " replacements replicas vars transformers");

  /** Its group is a word that is in no comment, and is no key. */
  private static final Pattern PATH =
      Pattern.compile("#.*|[\\w./-]++:|([./]*+\\w[\\w./-]*+)|[./-]++");

  private static final int MAX_BYTES = 16 << 20;

  private final Path file;
  private final List<Part> parts = new ArrayList<>();
  private final List<Obstacle> obstacles = new ArrayList<>();
  private JsonNode json = Json.object();
  private Map<String, Integer> lines = Map.of();
  private boolean broken;

  /** The folder of {@code file} must be a real path, as kustomize resolves links too. */
  Kustomization(Path file) {
    this.file = file;
    String text = "";
    try {
      text = text(file);
      Document document = YamlReader.documentWithRepeats(text);
      json = document.json();
      lines = document.fieldLines();
      checkFields(text);
      readParts();
    } catch (IOException e) {
      broken = true;
      obstacles.add(new Obstacle(file, 1, Failures.describe(e), true));
    } catch (YamlException e) {
      broken = true;
      obstacles.add(new Obstacle(file, e.line(), e.reason(), false));
      // The paths in it still tell whether it is about a cluster.
      PATH.matcher(text)
          .results()
          .filter(entry -> entry.group(1) != null)
          .forEach(
              entry ->
                  existing(entry.group(1))
                      .ifPresent(
                          path -> parts.add(new Part(path, "", "", 0, Json.object(), false))));
    }
  }

  static String text(Path file) throws IOException {
    if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
      throw new IOException("it is not a plain file of at most 16 MiB");
    }
    return Encoding.decode(Files.readAllBytes(file));
  }

  public Path file() {
    return file;
  }

  public Path folder() {
    return Objects.requireNonNull(file.getParent());
  }

  public boolean isComponent() {
    return Json.text(json, "/kind").equals("Component");
  }

  /** Whether it only lists resources, so that a build would give them as they are. */
  public boolean isListing() {
    return !broken && LISTING.containsAll(json.propertyNames());
  }

  boolean changesSpecs() {
    return broken || changesSpecs(json);
  }

  public static boolean changesSpecs(JsonNode kustomization) {
    return !Collections.disjoint(CHANGING_SPECS, kustomization.propertyNames());
  }

  /** In the order in which they are applied. */
  List<Part> parts() {
    return parts;
  }

  /** The files and folders that it names. */
  public List<Path> paths() {
    return parts.stream().filter(part -> part.inline().isEmpty()).map(Part::path).toList();
  }

  /**
   * All that any of its fields could name, such as a generator's KEY=FILE, with links as they are.
   */
  Stream<Path> mentioned() {
    return strings(json)
        .map(text -> text.substring(text.indexOf('=') + 1))
        .filter(text -> existing(text).isPresent())
        .map(text -> folder().resolve(text).normalize());
  }

  private static Stream<String> strings(JsonNode node) {
    return node.isString()
        ? Stream.of(node.asString())
        : node.valueStream().flatMap(Kustomization::strings);
  }

  public List<Obstacle> obstacles() {
    return obstacles;
  }

  private void checkFields(String text) {
    if (RemoteAddresses.mayBeDisguised(text)) {
      refuse("", "it has YAML tags or merge keys, which could hide a remote address", false);
    }
    for (String field : json.propertyNames()) {
      String pointer = "/" + Json.segment(field);
      if (Stream.of(LISTING, KEEPING_SPECS, CHANGING_SPECS)
          .noneMatch(known -> known.contains(field))) {
        refuse(pointer, "this field is not known, so it could name something remote", false);
      } else if (field.startsWith("helmChart") && !json.path(field).isEmpty()) {
        refuse(pointer, "Helm charts are not rendered", true);
      }
    }
    RemoteAddresses.in(json)
        .forEach(
            pointer ->
                refuse(
                    pointer,
                    "remote bases and files are not fetched",
                    pointer.matches("/(resources|bases|components)/.*")));
  }

  private void readParts() {
    for (String field : List.of("resources", "bases", "components")) {
      entries(field).forEach(at -> addPath(at, Json.object(), false));
    }
    for (String at : entries("patchesStrategicMerge")) {
      if (isInline(at)) {
        addInline(at, Json.object());
      } else {
        addPath(at, Json.object(), true);
      }
    }
    for (String field : List.of("patches", "patchesJson6902")) {
      for (String at : entries(field)) {
        if (Json.has(json, at + "/patch")) {
          addInline(at + "/patch", json.at(at + "/target"));
        } else {
          addPath(json.at(at).isString() ? at : at + "/path", json.at(at + "/target"), true);
        }
      }
    }
    for (String field : List.of("generators", "transformers", "validators")) {
      entries(field).forEach(this::checkPlugin);
    }
  }

  /** The built-in ones are configured by files of their own, which can name addresses too. */
  private void checkPlugin(String pointer) {
    String entry = Json.text(json, pointer);
    try {
      String text = isInline(pointer) ? entry : text(existing(entry).orElse(folder()));
      if (isInline(pointer) && existing(entry).isPresent()) {
        throw new IOException("both a text and a path");
      }
      List<JsonNode> configs = YamlReader.documents(text).stream().map(Document::json).toList();
      if (!configs.stream().allMatch(Kustomization::isBuiltIn)) {
        refuse(pointer, "plugins are not run", false);
      } else if (RemoteAddresses.mayBeDisguised(text)
          || configs.stream().anyMatch(config -> !RemoteAddresses.in(config).isEmpty())) {
        refuse(pointer, "remote bases and files are not fetched", false);
      }
      configs.forEach(
          config ->
              existing(Json.text(config, "/path"))
                  .ifPresent(
                      path -> parts.add(new Part(path, "", "", 0, config.path("target"), true))));
    } catch (IOException | YamlException e) {
      refuse(pointer, "this is no readable file, so it could be a plugin", false);
    }
  }

  private static boolean isBuiltIn(JsonNode config) {
    return Json.text(config, "/apiVersion").equals("builtin")
        && !Json.text(config, "/kind").matches("Helm.*|.*List");
  }

  private boolean isInline(String pointer) {
    return Json.text(json, pointer).matches("(?s).*:\\s.*");
  }

  private List<String> entries(String field) {
    return IntStream.range(0, Json.list(json, "/" + field).size())
        .mapToObj(i -> "/" + field + "/" + i)
        .toList();
  }

  private void addInline(String pointer, JsonNode target) {
    parts.add(
        new Part(
            file, Json.text(json, pointer), pointer, lines.getOrDefault(pointer, 1), target, true));
  }

  private void addPath(String pointer, JsonNode target, boolean isPatch) {
    existing(Json.text(json, pointer))
        .ifPresentOrElse(
            path -> parts.add(new Part(path, "", "", 0, target, isPatch)),
            () -> refuse(pointer, "no such file or folder", false));
  }

  private Optional<Path> existing(String relative) {
    try {
      return relative.isEmpty()
          ? Optional.empty()
          : Optional.of(folder().resolve(relative).normalize().toRealPath());
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  private void refuse(String pointer, String reason, boolean hidesObjects) {
    int line = new Origin(new Location("", 1), lines).locate(pointer).line();
    obstacles.add(new Obstacle(file, line, reason, hidesObjects));
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }
}
