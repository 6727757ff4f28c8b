package io.hcpreconciler.source.files;

import io.hcpreconciler.model.Api;
import io.hcpreconciler.model.Json;
import io.hcpreconciler.model.Kind;
import io.hcpreconciler.model.Location;
import io.hcpreconciler.model.Origin;
import io.hcpreconciler.model.Resource;
import io.hcpreconciler.yaml.Document;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One trimmed object from a file. Pods and the like are kept compressed until their cluster is
 * loaded: as trees, those of a large fleet would take twenty times the memory.
 */
final class Found {
  /** What people write by hand, and what findings point into. */
  static final Set<Kind> AUTHORED =
      Set.of(Kind.HOSTED_CLUSTER, Kind.NODE_POOL, Kind.INGRESS_CONTROLLER, Kind.MACHINE_SET);

  private final Kind kind;
  private final String namespace;
  private final String name;
  private final Entry entry;
  private final Origin origin;
  private final boolean listed;
  private final long weight;
  private final @Nullable JsonNode tree;
  private final byte[] packed;
  private List<Location> copies = new ArrayList<>(0);

  /** {@code listed} tells whether it was an item of a List. */
  Found(Kind kind, JsonNode json, Entry entry, Origin origin, boolean listed) {
    this.kind = kind;
    this.namespace = Json.text(json, "/metadata/namespace").intern();
    this.name = Json.text(json, "/metadata/name");
    this.entry = entry;
    this.origin = origin;
    this.listed = listed;
    this.weight = Allowance.weigh(json);
    this.tree = AUTHORED.contains(kind) ? json : null;
    this.packed = tree == null ? pack(json) : new byte[0];
  }

  /** The lines under the spec of the object at {@code pointer}, for the kinds that keep them. */
  static Map<String, Integer> specLines(Kind kind, Document document, String pointer) {
    Map<String, Integer> lines = new HashMap<>();
    if (AUTHORED.contains(kind)) {
      // '0' is the character after '/'.
      document
          .fieldLines()
          .subMap(pointer + "/spec", pointer + "/spec0")
          .forEach((field, line) -> lines.put(field.substring(pointer.length()), line));
      Optional.ofNullable(document.fieldLines().get(pointer + "/status"))
          .ifPresent(line -> lines.put("/status", line));
    }
    return lines;
  }

  Kind kind() {
    return kind;
  }

  String namespace() {
    return namespace;
  }

  String name() {
    return name;
  }

  Entry entry() {
    return entry;
  }

  Location start() {
    return origin.start();
  }

  /** The other places that hold the very same object. */
  List<Location> copies() {
    return copies;
  }

  boolean isListed() {
    return listed;
  }

  long weight() {
    return weight;
  }

  long weightKept() {
    return Allowance.PER_RECORD
        + name.length()
        + (tree == null ? packed.length : weight)
        + origin.fieldLines().keySet().stream()
            .mapToLong(p -> Allowance.PER_VALUE + p.length())
            .sum();
  }

  long weightToUnpack() {
    return tree == null ? weight : 0;
  }

  String display() {
    return kind.kind() + " " + (namespace.isEmpty() ? "" : namespace + "/") + name;
  }

  JsonNode json() {
    if (tree != null) {
      return tree;
    }
    return Json.mapper().readTree(new InflaterInputStream(new ByteArrayInputStream(packed)));
  }

  String text(String pointer) {
    return Json.text(json(), pointer);
  }

  Resource on(Api api) {
    return new Resource(api, json(), origin);
  }

  Found inNamespace(String other) {
    JsonNode json = json().deepCopy();
    json.withObject("/metadata").put("namespace", other);
    Found moved = new Found(kind, json, entry, origin, listed);
    moved.copies = copies;
    return moved;
  }

  private static byte[] pack(JsonNode json) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Json.mapper().writeValue(new DeflaterOutputStream(bytes), json);
    return bytes.toByteArray();
  }
}
