package io.hcpreconciler.source.files;

import io.hcpreconciler.model.Api;
import io.hcpreconciler.model.Input;
import io.hcpreconciler.model.Kind;
import io.hcpreconciler.model.Location;
import io.hcpreconciler.model.Reading;
import io.hcpreconciler.model.Unread;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The objects of one API server, and how far its lists can be taken to be whole. */
abstract sealed class Site permits DumpSite, LooseSite {
  private record Shelf(Kind kind, String namespace) {}

  private final String folder;
  private final Newest newest;
  private final Map<Shelf, Map<String, Found>> shelves = new LinkedHashMap<>();
  private final Map<Shelf, Map<String, Unread>> holes = new HashMap<>();
  private final Map<Input, Reading> shared = new ConcurrentHashMap<>();

  Site(String folder, Newest newest) {
    this.folder = folder;
    this.newest = newest;
  }

  /** Why these may not be all the objects of a kind in a namespace; empty if they are. */
  abstract Optional<String> doubt(Input input, String namespace, List<Found> objects);

  /** Whether two differing copies are just one object seen at two moments. */
  abstract boolean expectsCopies(Found first, Found second);

  String folder() {
    return folder;
  }

  Newest newest() {
    return newest;
  }

  /** Of two copies that differ, the fuller is kept: the other is often a kustomize patch. */
  void add(Found object, Consumer<Unread> complaints) {
    Map<String, Found> shelf =
        shelves.computeIfAbsent(
            new Shelf(object.kind(), object.namespace()), any -> new LinkedHashMap<>());
    Found first = shelf.putIfAbsent(object.name(), object);
    if (first == null || expectsCopies(first, object)) {
      return;
    }
    if (first.json().equals(object.json())) {
      first.copies().add(object.start());
      return;
    }
    boolean replaces = object.json().path("spec").size() > first.json().path("spec").size();
    Found kept = replaces ? object : first;
    Location dropped = (replaces ? first : object).start();
    shelf.put(kept.name(), kept);
    complaints.accept(
        new Unread(
            dropped.file(),
            dropped.line(),
            "%s differs from its copy at %s:%d, which is the one checked; remove or --exclude one"
                .formatted(kept.display(), kept.start().file(), kept.start().line())));
  }

  void add(Contents.Hole hole) {
    holes
        .computeIfAbsent(new Shelf(hole.kind(), hole.namespace()), any -> new HashMap<>())
        .putIfAbsent(hole.cluster(), hole.why());
  }

  List<Found> all(Kind kind) {
    return shelves.entrySet().stream()
        .filter(shelf -> shelf.getKey().kind() == kind)
        .flatMap(shelf -> shelf.getValue().values().stream())
        .toList();
  }

  List<Found> all(Kind kind, String namespace) {
    return List.copyOf(shelves.getOrDefault(new Shelf(kind, namespace), Map.of()).values());
  }

  boolean holdsControlPlane(String namespace) {
    return Input.in(Input.Place.CONTROL_PLANE).stream()
        .anyMatch(input -> shelves.containsKey(new Shelf(input.kind(), namespace)));
  }

  /** Whether it has anything that makes a cluster worth reporting on by itself. */
  boolean holdsCluster() {
    return Arrays.stream(Input.values())
        .filter(
            input ->
                input.place() == Input.Place.CLUSTER || input.place() == Input.Place.STANDALONE)
        .anyMatch(
            input ->
                input != Input.PODS
                    && shelves.containsKey(new Shelf(input.kind(), input.namespace())));
  }

  Reading read(Input input, String namespace, Api api, Allowance allowance) {
    return read(input, namespace, "", all(input.kind(), namespace), api, allowance);
  }

  /** {@code objects} are those of the namespace that belong to the named hosted cluster. */
  Reading read(
      Input input,
      String namespace,
      String cluster,
      List<Found> objects,
      Api api,
      Allowance allowance) {
    Unread hole =
        Stream.of(namespace, "")
            .map(each -> holes.getOrDefault(new Shelf(input.kind(), each), Map.of()))
            .flatMap(found -> Stream.ofNullable(found.getOrDefault(cluster, found.get(""))))
            .findFirst()
            .orElse(null);
    // Each of these is judged by itself, so one that is unread leaves the others worth checking.
    boolean standsAlone = input == Input.HOSTED_CLUSTER || input == Input.INGRESS_CONTROLLERS;
    if (hole != null && !(standsAlone && !objects.isEmpty())) {
      return new Reading.Failed(hole.display());
    }
    return doubt(input, namespace, objects)
        .<Reading>map(Reading.Absent::new)
        .or(() -> allowance.refuse(input, objects).map(Reading.Failed::new))
        .orElseGet(() -> new Reading.Seen(objects.stream().map(each -> each.on(api)).toList()));
  }

  /** What every cluster hosted here sees alike, unpacked once. */
  Reading readShared(Input input, Allowance allowance) {
    return shared.computeIfAbsent(
        input, any -> read(input, input.namespace(), Api.MANAGEMENT, allowance));
  }

  static String lacking(Input input) {
    return "the files lack " + input.description();
  }
}
