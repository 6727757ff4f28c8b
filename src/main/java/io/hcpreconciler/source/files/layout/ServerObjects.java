package io.hcpreconciler.source.files.layout;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.source.files.read.FileContents;
import io.hcpreconciler.source.files.read.FileObject;
import io.hcpreconciler.source.files.read.LatestTimestamp;
import io.hcpreconciler.source.files.read.MemoryBudget;
import io.hcpreconciler.support.Location;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The objects of one API server, and how far its lists can be taken to be whole. */
abstract sealed class ServerObjects permits DumpObjects, LooseObjects {
  private record Key(Kind kind, String namespace) {}

  private final String folder;
  private final LatestTimestamp newest;
  private final Map<Key, Map<String, FileObject>> shelves = new LinkedHashMap<>();
  private final Map<Key, Map<String, Unread>> holes = new HashMap<>();
  private final Map<Input, Reading> shared = new ConcurrentHashMap<>();

  ServerObjects(String folder, LatestTimestamp newest) {
    this.folder = folder;
    this.newest = newest;
  }

  /** Why these may not be all the objects of a kind in a namespace; empty if they are. */
  abstract Optional<String> doubt(Input input, String namespace, List<FileObject> objects);

  /** Whether two differing copies are just one object seen at two moments. */
  abstract boolean expectsCopies(FileObject first, FileObject second);

  /** Whether a file says that there are none of a kind, in any namespace. */
  boolean hasEmptyList(Kind kind) {
    return false;
  }

  String folder() {
    return folder;
  }

  LatestTimestamp newest() {
    return newest;
  }

  /** Of two copies that differ, the fuller is kept: the other is often a kustomize patch. */
  void add(FileObject object, Consumer<Unread> complaints) {
    Map<String, FileObject> shelf =
        shelves.computeIfAbsent(
            new Key(object.kind(), object.namespace()), any -> new LinkedHashMap<>());
    FileObject first = shelf.putIfAbsent(object.name(), object);
    if (first == null || expectsCopies(first, object)) {
      return;
    }
    if (first.json().equals(object.json())) {
      first.copies().add(object.start());
      return;
    }
    boolean replaces = object.json().path("spec").size() > first.json().path("spec").size();
    FileObject kept = replaces ? object : first;
    Location dropped = (replaces ? first : object).start();
    shelf.put(kept.name(), kept);
    complaints.accept(
        new Unread(
            dropped.file(),
            dropped.line(),
            "%s differs from its copy at %s:%d, which is the one checked; remove or --exclude one"
                .formatted(kept.display(), kept.start().file(), kept.start().line())));
  }

  void add(FileContents.Hole hole) {
    holes
        .computeIfAbsent(new Key(hole.kind(), hole.namespace()), any -> new HashMap<>())
        .putIfAbsent(hole.cluster(), hole.why());
  }

  List<FileObject> all(Kind kind) {
    return shelves.entrySet().stream()
        .filter(shelf -> shelf.getKey().kind() == kind)
        .flatMap(shelf -> shelf.getValue().values().stream())
        .toList();
  }

  List<FileObject> all(Kind kind, String namespace) {
    return List.copyOf(shelves.getOrDefault(new Key(kind, namespace), Map.of()).values());
  }

  Optional<FileObject> find(Kind kind, String namespace, String name) {
    return Optional.ofNullable(shelves.getOrDefault(new Key(kind, namespace), Map.of()).get(name));
  }

  boolean holdsControlPlane(String namespace) {
    return Input.in(Input.Place.CONTROL_PLANE).stream()
        .anyMatch(input -> shelves.containsKey(new Key(input.kind(), namespace)));
  }

  /** Whether it has anything that makes a cluster worth reporting on by itself. */
  boolean holdsCluster() {
    return Arrays.stream(Input.values())
        .filter(
            input ->
                input.place() == Input.Place.CLUSTER || input.place() == Input.Place.STANDALONE)
        .anyMatch(
            input ->
                input.isWhole() && shelves.containsKey(new Key(input.kind(), input.namespace())));
  }

  Reading read(Input input, String namespace, Api api, MemoryBudget memory) {
    if (input.spansNamespaces()) {
      // No dump has every namespace, so there is no whole list to be doubted.
      List<FileObject> objects = all(input.kind());
      // An upgrade takes an empty list as evidence, so it must be one that the files state.
      if (input.is(Input.Trait.ONLY_UPGRADED)) {
        Optional<Unread> hole =
            holes.entrySet().stream()
                .filter(each -> each.getKey().kind() == input.kind())
                .flatMap(each -> each.getValue().values().stream())
                .min(Comparator.comparing(Unread::display));
        if (hole.isPresent()) {
          return new Reading.Failed(hole.get().display());
        } else if (objects.isEmpty() && !hasEmptyList(input.kind())) {
          return new Reading.Absent(lacking(input));
        }
      }
      if (objects.isEmpty() && input.is(Input.Trait.COUNTED)) {
        return new Reading.Absent(lacking(input));
      }
      return memory
          .refuse(input, objects)
          .<Reading>map(Reading.Absent::new)
          .orElseGet(() -> seen(input, objects, api));
    }
    return read(input, namespace, "", all(input.kind(), namespace), api, memory);
  }

  /** {@code objects} are those of the namespace that belong to the named hosted cluster. */
  Reading read(
      Input input,
      String namespace,
      String cluster,
      List<FileObject> objects,
      Api api,
      MemoryBudget memory) {
    Unread hole =
        Stream.of(namespace, "")
            .map(each -> holes.getOrDefault(new Key(input.kind(), each), Map.of()))
            .flatMap(found -> Stream.ofNullable(found.getOrDefault(cluster, found.get(""))))
            .findFirst()
            .orElse(null);
    if (hole != null && !(input.is(Input.Trait.JUDGED_SINGLY) && !objects.isEmpty())) {
      return new Reading.Failed(hole.display());
    }
    return doubt(input, namespace, objects)
        .<Reading>map(Reading.Absent::new)
        .or(() -> memory.refuse(input, objects).map(Reading.Failed::new))
        .orElseGet(() -> seen(input, objects, api));
  }

  private static Reading seen(Input input, List<FileObject> objects, Api api) {
    return new Reading.Seen(
        objects.stream()
            .map(each -> each.on(api))
            .filter(each -> input.selects(each.json()))
            .toList());
  }

  /** What every cluster hosted here sees alike, unpacked once. */
  Reading readShared(Input input, MemoryBudget memory) {
    return shared.computeIfAbsent(
        input, any -> read(input, input.namespace(), Api.MANAGEMENT, memory));
  }

  static String lacking(Input input) {
    return "the files lack " + input.description();
  }
}
