package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.CelProgram;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What a management cluster's own CRD says of an object: its defaults, and what may not change. */
record CrdSchema(JsonNode root) {
  private static final Map<Kind, Input> DEFINITIONS =
      Map.of(
          Kind.HOSTED_CLUSTER,
          Input.HOSTED_CLUSTER_DEFINITION,
          Kind.NODE_POOL,
          Input.NODE_POOL_DEFINITION);

  /** One rule that compares the old value at a place with the new, where they differ. */
  record Transition(String pointer, JsonNode validation, JsonNode old, JsonNode next) {
    String rule() {
      return Json.text(validation, "/rule");
    }

    boolean isAllowed() throws CelProgram.Undecided {
      Object oldSelf =
          Json.isTrue(validation, "/optionalOldSelf")
              ? Optional.of(old).filter(value -> !value.isMissingNode()).map(CelProgram::value)
              : CelProgram.value(old);
      return CelProgram.ofSchema(rule())
          .holds(Map.of("self", CelProgram.value(next), "oldSelf", oldSelf));
    }

    /** The field that differs. A rule for a whole object names the one that it is about. */
    String field() {
      String below = "";
      while (old.at(below).isObject() && next.at(below).isObject()) {
        String parent = below;
        Optional<String> child =
            Stream.of(old, next)
                .flatMap(side -> side.at(parent).propertyNames().stream())
                .filter(name -> !old.at(parent).path(name).equals(next.at(parent).path(name)))
                .min(Comparator.comparingInt(name -> -rule().lastIndexOf("." + name)));
        if (child.isEmpty()) {
          break;
        }
        below += "/" + Json.segment(child.get());
      }
      return pointer + below;
    }
  }

  static Optional<Input> inputFor(Resource object) {
    return Kind.of(object.apiVersion(), object.kind()).map(DEFINITIONS::get);
  }

  static Optional<CrdSchema> of(Cluster cluster, Resource object) {
    return inputFor(object).stream()
        .flatMap(input -> cluster.ifSeen(input).stream())
        .flatMap(crd -> Json.list(crd.json(), "/spec/versions").stream())
        .filter(version -> object.apiVersion().endsWith("/" + Json.text(version, "/name")))
        .map(version -> new CrdSchema(version.at("/schema/openAPIV3Schema")))
        .findFirst();
  }

  /** The object as the server would keep it: with defaults, and without unknown fields. */
  JsonNode stored(JsonNode object) {
    JsonNode copy = object.deepCopy();
    normalise(root.at("/properties/spec"), copy.path("spec"));
    return copy;
  }

  private static void normalise(JsonNode schema, JsonNode value) {
    if (value instanceof ObjectNode object) {
      JsonNode known = schema.path("properties");
      if (known.isObject() && !Json.isTrue(schema, "/x-kubernetes-preserve-unknown-fields")) {
        object.retain(known.propertyNames());
      }
      object.removeNulls();
      known.forEachEntry(
          (name, field) -> {
            if (field.has("default") && !object.has(name)) {
              object.set(name, field.get("default").deepCopy());
            }
          });
      object.forEachEntry((name, field) -> normalise(child(schema, name), field));
    } else if (value instanceof ArrayNode list) {
      list.forEach(item -> normalise(schema.path("items"), item));
      // The server compares these without regard to their order.
      if (List.of("set", "map").contains(Json.text(schema, "/x-kubernetes-list-type"))) {
        List<JsonNode> sorted =
            list.valueStream().sorted(Comparator.comparing(item -> key(schema, item))).toList();
        list.removeAll().addAll(sorted);
      }
    }
  }

  private static JsonNode child(JsonNode schema, String name) {
    return schema.has("properties")
        ? schema.get("properties").path(name)
        : schema.path("additionalProperties");
  }

  private static String key(JsonNode schema, JsonNode item) {
    List<JsonNode> keys = Json.list(schema, "/x-kubernetes-list-map-keys");
    return keys.isEmpty()
        ? item.toString()
        : keys.stream().map(name -> item.path(name.asString(""))).toList().toString();
  }

  /** As on the server, a rule applies only where both objects have the field. */
  Stream<Transition> transitions(JsonNode old, JsonNode next) {
    return transitions(root, "", old, next);
  }

  private static Stream<Transition> transitions(
      JsonNode schema, String pointer, JsonNode old, JsonNode next) {
    if (schema.isMissingNode() || old.equals(next)) {
      return Stream.empty();
    }
    Stream<Transition> own =
        Json.list(schema, "/x-kubernetes-validations").stream()
            .filter(each -> Json.text(each, "/rule").contains("oldSelf"))
            .filter(each -> !old.isMissingNode() || Json.isTrue(each, "/optionalOldSelf"))
            .map(each -> new Transition(pointer, each, old, next));
    Stream<Transition> ofFields =
        next.properties().stream()
            .flatMap(
                field ->
                    transitions(
                        child(schema, field.getKey()),
                        pointer + "/" + Json.segment(field.getKey()),
                        old.path(field.getKey()),
                        field.getValue()));
    Stream<Transition> ofItems =
        schema.has("x-kubernetes-list-map-keys")
            ? next.valueStream()
                .flatMap(
                    item ->
                        old.valueStream()
                            .filter(each -> key(schema, each).equals(key(schema, item)))
                            .flatMap(
                                each -> transitions(schema.path("items"), pointer, each, item)))
            : Stream.empty();
    return Stream.of(ofFields, ofItems, own).flatMap(each -> each);
  }
}
