package io.hcpreconciler.harness;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.Tag;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads YAML into JSON trees, and the fields that every object has. */
public final class Manifests {
  public static final JsonMapper JSON = JsonMapper.shared();

  private Manifests() {}

  /** Every document of a YAML or JSON text. */
  public static List<JsonNode> parseAll(String yaml) {
    List<JsonNode> documents = new ArrayList<>();
    for (Object document : new Yaml(new TimestampsAsText()).loadAll(yaml)) {
      if (document != null) {
        documents.add(JSON.valueToTree(document));
      }
    }
    return documents;
  }

  /** The one mapping in a YAML or JSON text. */
  public static ObjectNode parse(String yaml) {
    List<JsonNode> documents = parseAll(yaml);
    if (documents.size() == 1 && documents.get(0) instanceof ObjectNode object) {
      return object;
    }
    throw new IllegalArgumentException("expected one mapping, but got: " + yaml);
  }

  /** An object with nothing but its identity. */
  public static ObjectNode object(Kind kind, String namespace, String name) {
    ObjectNode object =
        JSON.createObjectNode().put("apiVersion", kind.apiVersion()).put("kind", kind.name());
    ObjectNode metadata = object.putObject("metadata").put("name", name);
    if (!namespace.isEmpty()) {
      metadata.put("namespace", namespace);
    }
    return object;
  }

  /** An object with the further fields that a YAML text gives. */
  public static ObjectNode object(Kind kind, String namespace, String name, String yaml) {
    return merge(object(kind, namespace, name), parse(yaml));
  }

  /** Applies a JSON merge patch in place: maps merge, lists are replaced and null removes. */
  public static ObjectNode merge(ObjectNode target, JsonNode patch) {
    for (Map.Entry<String, JsonNode> field : patch.properties()) {
      if (field.getValue().isNull()) {
        target.remove(field.getKey());
      } else if (field.getValue().isObject()
          && target.get(field.getKey()) instanceof ObjectNode inner) {
        merge(inner, field.getValue());
      } else {
        target.set(field.getKey(), field.getValue().deepCopy());
      }
    }
    return target;
  }

  public static String name(JsonNode object) {
    return object.at("/metadata/name").asString("");
  }

  public static String namespace(JsonNode object) {
    return object.at("/metadata/namespace").asString("");
  }

  public static String label(JsonNode object, String key) {
    return object.at("/metadata/labels").path(key).asString("");
  }

  /** Whether a pod or a node is Ready. */
  public static boolean isReady(JsonNode object) {
    return hasCondition(object, "Ready", "True");
  }

  public static boolean isUnschedulable(JsonNode pod) {
    return hasCondition(pod, "PodScheduled", "False");
  }

  public static boolean hasCondition(JsonNode object, String type, String status) {
    return object
        .at("/status/conditions")
        .valueStream()
        .anyMatch(
            it ->
                it.path("type").asString("").equals(type)
                    && it.path("status").asString("").equals(status));
  }

  /** A status condition that last changed that long ago. */
  public static ObjectNode condition(String type, boolean holds, String reason, Duration age) {
    return JSON.createObjectNode()
        .put("type", type)
        .put("status", holds ? "True" : "False")
        .put("reason", reason)
        .put("message", "")
        .put("lastTransitionTime", ago(age));
  }

  public static String ago(Duration age) {
    return Instant.now().minus(age).truncatedTo(ChronoUnit.SECONDS).toString();
  }

  private static final class TimestampsAsText extends SafeConstructor {
    TimestampsAsText() {
      super(new LoaderOptions());
      yamlConstructors.put(Tag.TIMESTAMP, new ConstructYamlStr());
    }
  }
}
