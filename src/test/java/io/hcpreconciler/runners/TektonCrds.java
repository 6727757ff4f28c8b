package io.hcpreconciler.runners;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Strict definitions of Tekton's kinds: our own, or those in the folder {@code TEKTON_CRDS}. */
final class TektonCrds {
  private TektonCrds() {}

  static void install(ControlPlane plane) throws IOException {
    Map<String, JsonNode> crds = new TreeMap<>();
    for (JsonNode crd : Stream.concat(own().stream(), upstream().stream()).toList()) {
      crds.put(Manifests.name(crd), crd);
    }
    crds.values().forEach(plane::create);
    plane.kubectl("wait", "--for=condition=Established", "crd", "--all").expectExit(0);
    Wait.until(
        "kubectl discovers the kinds",
        () -> plane.kubectl("get", String.join(",", crds.keySet())).exit() == 0);
  }

  private static List<JsonNode> upstream() throws IOException {
    String folder = System.getenv().getOrDefault("TEKTON_CRDS", "");
    List<JsonNode> crds = new ArrayList<>();
    if (!folder.isEmpty()) {
      try (var files = Files.newDirectoryStream(Path.of(folder), "*.yaml")) {
        for (Path file : files) {
          ObjectNode crd = Manifests.parse(Files.readString(file));
          // No webhook runs here, and v1 is stored as it is.
          crd.withObject("/spec").remove("conversion");
          crds.add(crd);
        }
      }
      assertThat(crds).as("the CRDs in TEKTON_CRDS").isNotEmpty();
    }
    return crds;
  }

  private static List<JsonNode> own() throws IOException {
    ObjectNode shapes =
        Manifests.parse(Files.readString(Path.of("src/test/resources/runners/tekton-shapes.yaml")));
    shapes.remove("shared");
    List<JsonNode> crds = new ArrayList<>();
    shapes.forEachEntry(
        (apiVersion, kinds) ->
            kinds.forEachEntry((kind, spec) -> crds.add(definition(apiVersion, kind, spec))));
    return crds;
  }

  private static JsonNode definition(String apiVersion, String kind, JsonNode spec) {
    String group = apiVersion.substring(0, apiVersion.indexOf('/'));
    String plural = kind.toLowerCase(Locale.ROOT) + "s";
    return Manifests.object(
        Kind.CRD,
        "",
        plural + "." + group,
        """
        spec:
          group: %s
          scope: Namespaced
          names: {kind: %s, plural: %s}
          versions:
          - name: %s
            served: true
            storage: true
            schema: {openAPIV3Schema: {type: object, properties: {spec: %s}}}
        """
            .formatted(
                group, kind, plural, apiVersion.substring(group.length() + 1), schema(spec)));
  }

  private static ObjectNode schema(JsonNode shape) {
    ObjectNode schema = Manifests.JSON.createObjectNode();
    if (shape.isArray()) {
      return schema.put("type", "array").set("items", schema(shape.get(0)));
    } else if (shape.isObject()) {
      ObjectNode properties = schema.put("type", "object").putObject("properties");
      shape.forEachEntry((name, field) -> properties.set(name, schema(field)));
      return schema;
    }
    return switch (shape.asString()) {
      case "any" -> schema.put("x-kubernetes-preserve-unknown-fields", true);
      case "labels" -> Manifests.parse("{type: object, additionalProperties: {type: string}}");
      default -> schema.put("type", shape.asString());
    };
  }
}
