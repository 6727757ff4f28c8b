package io.hcpreconciler.fix.repository;

import io.hcpreconciler.objects.Owner;
import io.hcpreconciler.support.Json;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * An Argo CD Application or ApplicationSet, or a Flux Kustomization, and a folder that it applies.
 *
 * @param path from the top of its repository
 */
record Delivery(String kind, String namespace, String name, String path, Place at) {
  static final String SET = "ApplicationSet";
  static final Pattern MENTION =
      Pattern.compile("argoproj\\.io/|kustomize\\.toolkit\\.fluxcd\\.io/");

  static Stream<Delivery> of(Declaration object) {
    JsonNode json = object.json();
    String kind = Json.text(json, "/kind");
    if (!MENTION.matcher(Json.text(json, "/apiVersion")).lookingAt()) {
      return Stream.empty();
    }
    JsonNode spec = json.at(kind.equals(SET) ? "/spec/template/spec" : "/spec");
    return Stream.concat(Stream.of(spec, spec.path("source")), Json.list(spec, "/sources").stream())
        .map(source -> Json.text(source, "/path").replaceAll("^[./]+|/+$", ""))
        .filter(path -> !path.isEmpty())
        .map(
            path ->
                new Delivery(kind, object.namespace(), object.name(), path, object.from().place()));
  }

  boolean is(Owner owner) {
    return kind.equals(owner.kind())
        && name.equals(owner.name())
        && (namespace.isEmpty()
            || owner.namespace() == null
            || namespace.equals(owner.namespace()));
  }

  boolean covers(Declaration object) {
    return object.from().place().isBelow(path);
  }

  String display() {
    return "the " + kind + " " + name + " in " + at.name();
  }
}
