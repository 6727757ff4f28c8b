package io.hcpreconciler.source.files.read;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.io.yaml.Document;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Log;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Hub;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.support.Json;
import io.hcpreconciler.support.Location;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One file of a snapshot: a header, then items that each name their input, or hold a log with its
 * pod. See {@code SnapshotFile} for the writing side.
 */
public final class SnapshotPart {
  public static final String API_VERSION = "hcp-reconciler/v1";
  public static final String KIND = "Snapshot";
  public static final String EXTENSION = ".snapshot.json";

  private record Item(Api api, FileObject object) {}

  private record SavedLog(Item pod, ObjectNode about, LogFiles.Tail tail) {
    /** Cleaned again, since anybody may have written the file. */
    Log read() {
      Pod its = new Pod(pod.object().on(pod.api()));
      String container = Json.text(about, "/container");
      boolean previous = Json.isTrue(about, "/previous");
      Log.Ref ref = new Log.Ref(its, container, previous, Json.text(about, "/mention"));
      if (!Json.text(about, "/failure").isEmpty()) {
        return Log.unread(ref, Json.text(about, "/failure"));
      }
      // A line that was shortened may have lost the mention that it was chosen for.
      Log all = LogFiles.read(new Log.Ref(its, container, previous, ""), tail);
      return new Log(ref, all.lines(), all.failure());
    }
  }

  private final JsonNode header;
  private final Location start;
  private final Map<Input, List<Item>> items = new EnumMap<>(Input.class);
  private final Map<Input, Reading> unpacked = new ConcurrentHashMap<>();
  private final List<SavedLog> logs = new ArrayList<>(0);
  private @Nullable Unread damage;

  SnapshotPart(JsonNode header, Location start) {
    this.header = header;
    this.start = start;
  }

  static boolean isHeader(JsonNode json) {
    return json.path("kind").asString("").equals(KIND)
        && json.path("apiVersion").asString("").equals(API_VERSION);
  }

  /** The clusters of these files. What one of them lacks or could not read is a complaint. */
  public static List<FileCluster> outlines(
      List<FileContents> files, MemoryBudget memory, Consumer<Unread> complaints) {
    Map<String, SnapshotPart> byPath = new HashMap<>();
    files.forEach(file -> file.saved().forEach(part -> byPath.put(file.entry().path(), part)));
    List<FileCluster> outlines = new ArrayList<>();
    for (FileContents file : files) {
      for (SnapshotPart part : file.saved()) {
        for (JsonNode unread : part.header.path("unread")) {
          OptionalInt line = Json.integer(unread, "/line");
          complaints.accept(
              new Unread(
                  Json.text(unread, "/file"),
                  line.isPresent() ? line.getAsInt() : null,
                  Json.text(unread, "/reason"),
                  unread.path("hub").asString(null),
                  unread.path("management").asString(null)));
        }
        if (part.damage != null) {
          complaints.accept(part.damage);
        } else if (part.header.has("cluster")) {
          String folder = file.entry().folder();
          outlines.add(part.outline(folder, name -> byPath.get(folder + "/" + name), memory));
        }
      }
    }
    return outlines;
  }

  /** {@code tails} is null where no logs are wanted. */
  void add(Document item, InputFile entry, MemoryBudget memory, @Nullable LogFiles tails) {
    Optional<Input> input = named(Input.values(), Json.text(item.json(), "/input"));
    Optional<Api> api = named(Api.values(), Json.text(item.json(), "/api"));
    if (api.isEmpty()
        || item.flaw().isPresent()
        || !(item.json().path("object") instanceof ObjectNode object)) {
      damage = new Unread(entry.name(), item.line(), "this item of the snapshot is damaged");
    } else if (input.isPresent()) {
      Kind kind = input.get().kind();
      Map<String, Integer> lines = FileObject.specLines(kind, item, "/object");
      Origin origin = new Origin(new Location(entry.name(), item.line()), Map.copyOf(lines));
      FileObject found = new FileObject(kind, kind.trim(object), entry, origin, true);
      memory.spend(found.weightKept(), entry);
      items.computeIfAbsent(input.get(), any -> new ArrayList<>()).add(new Item(api.get(), found));
    } else if (tails != null && item.json().path("log") instanceof ObjectNode log) {
      Origin origin = new Origin(new Location(entry.name(), item.line()), Map.of());
      FileObject pod = new FileObject(Kind.POD, Kind.POD.trim(object), entry, origin, true);
      String text =
          log.path("lines")
              .valueStream()
              .map(line -> line.asString(""))
              .collect(Collectors.joining("\n"));
      log.remove("lines");
      memory.spend(pod.weightKept() + MemoryBudget.weigh(log), entry);
      logs.add(new SavedLog(new Item(api.get(), pod), log, tails.keep(text)));
    }
  }

  private FileCluster outline(
      String folder, Function<String, @Nullable SnapshotPart> sibling, MemoryBudget memory) {
    Map<Input, Supplier<Reading>> inputs = new EnumMap<>(Input.class);
    for (Input input : Input.values()) {
      JsonNode state = header.path("inputs").path(input.name());
      String reason = Json.text(state, "/reason");
      String file = Json.text(state, "/file");
      SnapshotPart shared = sibling.apply(file);
      switch (Json.text(state, "/state")) {
        case "" -> {}
        case "seen" -> inputs.put(input, () -> read(input, memory));
        case "shared" ->
            inputs.put(
                input,
                () ->
                    shared == null || shared.damage != null
                        ? new Reading.Failed(start.file() + " needs " + file + " beside it")
                        : shared.unpacked.computeIfAbsent(
                            input, any -> shared.read(input, memory)));
        case "absent" -> inputs.put(input, () -> new Reading.Absent(reason));
        default -> inputs.put(input, () -> new Reading.Failed(reason));
      }
    }
    String name = Json.text(header, "/cluster/name");
    String apart = Json.text(header, "/cluster/apart");
    boolean hosted = Json.text(header, "/cluster/type").equals("hosted");
    return new FileCluster(
        hosted
            ? new ClusterId(ClusterId.Type.HOSTED, name, null, null)
            : ClusterId.standalone(name, null),
        Hub.named(Json.text(header, "/cluster/hub")),
        apart.isEmpty() ? folder : folder + "/" + apart,
        Json.text(header, "/cluster/uid"),
        Json.time(header, "/cluster/now"),
        inputs,
        (cluster, choice) -> cluster.withLogs(logs.stream().map(SavedLog::read).toList()));
  }

  private Reading read(Input input, MemoryBudget memory) {
    List<Item> its = items.getOrDefault(input, List.of());
    return memory
        .refuse(input, its.stream().map(Item::object).toList())
        .<Reading>map(Reading.Failed::new)
        .orElseGet(
            () ->
                new Reading.Seen(its.stream().map(item -> item.object().on(item.api())).toList()));
  }

  private static <T extends Enum<T>> Optional<T> named(T[] values, String name) {
    return Arrays.stream(values).filter(value -> value.name().equalsIgnoreCase(name)).findFirst();
  }
}
