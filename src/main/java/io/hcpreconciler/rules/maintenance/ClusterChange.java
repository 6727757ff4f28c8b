package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.DroppedFields;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A cluster as it is, and as it would be with some manifests applied.
 *
 * @param edits the objects that differ, or are new
 */
record ClusterChange(Cluster before, Cluster after, List<Edit> edits) {
  /** What a manifest of an existing cluster may hold. */
  static final List<Input> INPUTS =
      List.of(Input.HOSTED_CLUSTER, Input.NODE_POOLS, Input.INGRESS_CONTROLLERS);

  /**
   * A field that a manifest lacks stays, since a controller may have set it. None sets these, so
   * they are as the manifest has them.
   */
  private static final DroppedFields STATED =
      DroppedFields.under(
              "/spec",
              "additionalTrustBundle imageContentSources config tuningConfig nodeLabels taints autoScaling nodePlacement routeSelector namespaceSelector")
          .and(DroppedFields.under("/spec/configuration", "proxy image"));

  /**
   * @param to has the manifest's file and lines
   */
  record Edit(Optional<Resource> from, Resource to) {
    /** False for a new object. */
    boolean alters(String pointer) {
      return from.filter(old -> !old.json().at(pointer).equals(to.json().at(pointer))).isPresent();
    }

    boolean isOf(Kind kind) {
      return kind.is(to.ref());
    }
  }

  static ClusterChange of(Cluster live, List<Resource> manifests) {
    Cluster after = live;
    List<Edit> edits = new ArrayList<>();
    for (Input input : INPUTS) {
      for (Resource manifest :
          manifests.stream().filter(each -> input.kind().is(each.ref())).toList()) {
        Optional<CrdSchema> schema = CrdSchema.of(live, manifest);
        UnaryOperator<Resource> stored =
            object -> schema.map(known -> object.with(known.stored(object.json()))).orElse(object);
        Optional<Resource> old = namesake(live.ifSeen(input), manifest).map(stored);
        Edit edit =
            new Edit(old, stored.apply(old.map(each -> applied(each, manifest)).orElse(manifest)));
        if (old.isEmpty() || edit.alters("")) {
          edits.add(edit);
          if (after.has(input)) {
            after =
                after.with(
                    input,
                    Stream.concat(
                            after.all(input).stream().filter(each -> !isNamesake(each, manifest)),
                            Stream.of(edit.to()))
                        .toList());
          }
        }
      }
    }
    return new ClusterChange(live, after, List.copyOf(edits));
  }

  static Optional<Resource> namesake(List<Resource> objects, Resource manifest) {
    return objects.stream().filter(each -> isNamesake(each, manifest)).findFirst();
  }

  private static boolean isNamesake(Resource object, Resource manifest) {
    return object.kind().equals(manifest.kind())
        && object.name().equals(manifest.name())
        && object.namespace().equals(manifest.namespace());
  }

  static Resource applied(Resource live, Resource manifest) {
    ObjectNode json = (ObjectNode) live.json().deepCopy();
    STATED.remover().accept(json);
    if (Json.has(manifest.json(), "/spec/autoScaling")) {
      json.withObjectProperty("spec").remove("replicas");
    }
    Stream.of("/spec", "/metadata/labels", "/metadata/annotations")
        .filter(part -> !manifest.json().at(part).isEmpty())
        .forEach(part -> merge(json.withObject(part), manifest.json().at(part)));
    return new Resource(live.api(), json, manifest.origin());
  }

  private static void merge(ObjectNode into, JsonNode patch) {
    for (Map.Entry<String, JsonNode> field : patch.properties()) {
      if (field.getValue().isNull()) {
        into.remove(field.getKey());
      } else if (field.getValue().isObject()
          && into.get(field.getKey()) instanceof ObjectNode inner) {
        merge(inner, field.getValue());
      } else {
        into.set(field.getKey(), field.getValue().deepCopy());
      }
    }
  }

  Stream<Edit> of(Kind kind) {
    return edits.stream().filter(edit -> edit.isOf(kind));
  }

  /** All is changed but the releases, which the rules of an upgrade take from the objects. */
  Cluster onOldReleases() {
    Cluster cluster = after;
    for (Edit edit : edits) {
      if (edit.alters(NodePool.RELEASE)) {
        JsonNode json = edit.to().json().deepCopy();
        json.withObject("/spec/release")
            .put("image", NodePool.releaseImage(edit.from().orElseThrow()));
        cluster = cluster.replace(edit.to().with(json));
      }
    }
    return cluster;
  }
}
