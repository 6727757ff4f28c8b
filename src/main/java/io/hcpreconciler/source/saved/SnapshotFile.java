package io.hcpreconciler.source.saved;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.Log;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.source.files.read.SnapshotPart;
import io.hcpreconciler.support.Digest;
import io.hcpreconciler.support.Json;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One file of a snapshot, as it is written. {@link SnapshotPart} reads it back. */
public record SnapshotFile(ObjectNode header, Map<Input, List<Resource>> objects, List<Log> logs) {
  /** {@code share} saves what many clusters have in common, and returns the name of its file. */
  static SnapshotFile of(Cluster cluster, Function<SnapshotFile, String> share) {
    ClusterId id = cluster.id();
    SnapshotFile file = empty();
    file.logs.addAll(cluster.logs());
    file.header
        .putObject("cluster")
        .put("type", id.type().kebab())
        .put("name", id.name())
        .put("apart", Objects.requireNonNullElse(id.folder(), ""))
        .put("hub", cluster.hub().name())
        .put("uid", cluster.uid())
        .put("now", cluster.now().toString());
    ObjectNode inputs = file.header.putObject("inputs");
    for (Input input : new TreeSet<>(cluster.readings().keySet())) {
      ObjectNode state = inputs.putObject(input.name());
      if (cluster.reading(input) instanceof Reading.Skipped skipped) {
        state.put("state", "absent").put("reason", skipped.whyUnseen().orElseThrow());
      } else if (cluster.reading(input) instanceof Reading.Absent absent) {
        state.put("state", "absent").put("reason", absent.reason());
      } else if (cluster.reading(input) instanceof Reading.Failed failed) {
        state.put("state", "failed").put("reason", failed.reason());
      } else if (input == Input.MANAGEMENT_NODES) {
        SnapshotFile shared = empty();
        shared.objects.put(input, cluster.all(input));
        state.put("state", "shared").put("file", share.apply(shared));
      } else {
        state.put("state", "seen");
        file.objects.put(input, cluster.all(input));
      }
    }
    return file;
  }

  /** What the run could not read at all. */
  static SnapshotFile of(List<Unread> unread) {
    SnapshotFile file = empty();
    file.header.set("unread", Json.mapper().valueToTree(unread));
    return file;
  }

  String digest() {
    return Digest.of(
        objects.values().stream()
            .flatMap(List::stream)
            .map(each -> each.json().toString())
            .toArray(String[]::new));
  }

  /** The header comes first, so that a reader can take the items as they stream by. */
  void writeTo(OutputStream out) {
    try (JsonGenerator json = Json.mapper().writerWithDefaultPrettyPrinter().createGenerator(out)) {
      json.writeStartObject();
      header
          .properties()
          .forEach(field -> json.writeName(field.getKey()).writeTree(field.getValue()));
      json.writeArrayPropertyStart("items");
      objects.forEach(
          (input, resources) ->
              resources.forEach(resource -> json.writeTree(item(input, resource))));
      logs.forEach(log -> json.writeTree(item(log)));
      json.writeEndArray().writeEndObject().writeRaw('\n');
    }
  }

  private static ObjectNode item(Input input, Resource resource) {
    return Json.object()
        .put("input", input.name())
        .put("api", resource.api().kebab())
        .set("object", resource.json());
  }

  private static ObjectNode item(Log log) {
    Log.Ref ref = log.ref();
    ObjectNode item = Json.object();
    ArrayNode lines =
        item.putObject("log")
            .put("container", ref.container())
            .put("previous", ref.previous())
            .put("mention", ref.mention())
            .put("failure", log.failure())
            .putArray("lines");
    log.lines().forEach(lines::add);
    Resource pod = ref.pod().resource();
    return item.put("api", pod.api().kebab()).set("object", pod.json());
  }

  private static SnapshotFile empty() {
    return new SnapshotFile(
        Json.object().put("apiVersion", SnapshotPart.API_VERSION).put("kind", SnapshotPart.KIND),
        new EnumMap<>(Input.class),
        new ArrayList<>());
  }
}
