package io.hcpreconciler.source.files.read;

import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.source.files.check.ManifestCheck;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Location;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One trimmed object from a file. Pods and the like are kept compressed until their cluster is
 * loaded: as trees, those of a large fleet would take twenty times the memory.
 */
public final class FileObject {
  private final Kind kind;
  private final String namespace;
  private final String name;
  private final InputFile entry;
  private final Origin origin;
  private final boolean listed;
  private final long weight;
  private final @Nullable JsonNode tree;
  private final byte[] packed;
  private List<Location> copies = new ArrayList<>(0);

  /** {@code listed} tells whether it was an item of a List. */
  FileObject(Kind kind, JsonNode json, InputFile entry, Origin origin, boolean listed) {
    this.kind = kind;
    this.namespace = Json.text(json, "/metadata/namespace").intern();
    this.name = Json.text(json, "/metadata/name");
    this.entry = entry;
    this.origin = origin;
    this.listed = listed;
    this.weight = MemoryBudget.weigh(json);
    this.tree = ManifestCheck.AUTHORED.contains(kind) ? json : null;
    this.packed = tree == null ? pack(json) : new byte[0];
  }

  /** The lines under the spec of the object at {@code pointer}, for the kinds that keep them. */
  static Map<String, Integer> specLines(Kind kind, Document document, String pointer) {
    Map<String, Integer> lines = new HashMap<>();
    if (ManifestCheck.AUTHORED.contains(kind)) {
      // '0' is the character after '/'.
      document
          .fieldLines()
          .subMap(pointer + "/spec", pointer + "/spec0")
          .forEach((field, line) -> lines.put(field.substring(pointer.length()).intern(), line));
      Optional.ofNullable(document.fieldLines().get(pointer + "/status"))
          .ifPresent(line -> lines.put("/status", line));
    }
    return lines;
  }

  public Kind kind() {
    return kind;
  }

  public String namespace() {
    return namespace;
  }

  public String name() {
    return name;
  }

  public InputFile entry() {
    return entry;
  }

  public Location start() {
    return origin.start();
  }

  /** The other places that hold the very same object. */
  public List<Location> copies() {
    return copies;
  }

  public boolean isListed() {
    return listed;
  }

  long weight() {
    return weight;
  }

  long weightKept() {
    return MemoryBudget.PER_RECORD
        + name.length()
        + (tree == null ? packed.length : weight)
        + origin.fieldLines().keySet().stream()
            .mapToLong(p -> MemoryBudget.PER_VALUE + p.length())
            .sum();
  }

  long weightToUnpack() {
    return tree == null ? weight : 0;
  }

  public String display() {
    return kind.kind() + " " + (namespace.isEmpty() ? "" : namespace + "/") + name;
  }

  public JsonNode json() {
    if (tree != null) {
      return tree;
    }
    return Json.mapper().readTree(new InflaterInputStream(new ByteArrayInputStream(packed)));
  }

  public String text(String pointer) {
    return Json.text(json(), pointer);
  }

  public Resource on(Api api) {
    return new Resource(api, json(), origin);
  }

  public FileObject inNamespace(String other) {
    JsonNode json = json().deepCopy();
    json.withObject("/metadata").put("namespace", other);
    FileObject moved = new FileObject(kind, json, entry, origin, listed);
    moved.copies = copies;
    return moved;
  }

  private static byte[] pack(JsonNode json) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Json.mapper().writeValue(new DeflaterOutputStream(bytes), json);
    return bytes.toByteArray();
  }
}
