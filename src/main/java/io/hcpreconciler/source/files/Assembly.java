package io.hcpreconciler.source.files;

import io.hcpreconciler.model.Api;
import io.hcpreconciler.model.ClusterId;
import io.hcpreconciler.model.HostedCluster;
import io.hcpreconciler.model.Input;
import io.hcpreconciler.model.Json;
import io.hcpreconciler.model.Kind;
import io.hcpreconciler.model.Reading;
import io.hcpreconciler.model.Unread;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Puts the objects of all files together into clusters. */
final class Assembly {
  private static final Set<String> FINISHED = Set.of("Succeeded", "Failed");

  private final Allowance allowance;
  private final Map<String, Site> dumps = new TreeMap<>();
  private final LooseLayout loose;
  private final Set<Site> claimed = new HashSet<>();

  Assembly(
      List<Contents> files, Selection selection, Allowance allowance, Consumer<Unread> complaints) {
    this.allowance = allowance;
    Map<String, List<Contents>> byRoot = new TreeMap<>();
    Set<String> gathered = new HashSet<>();
    for (Contents file : files) {
      file.place()
          .ifPresent(
              place -> byRoot.computeIfAbsent(place.root(), any -> new ArrayList<>()).add(file));
      if (file.place().isPresent()
          && file.objects().stream().limit(1).anyMatch(o -> !o.text("/metadata/uid").isEmpty())) {
        gathered.add(file.place().get().root());
      }
    }
    Map<String, Newest> times = new HashMap<>();
    byRoot.forEach(
        (root, its) -> {
          boolean isGuest = Entry.lastSegment(root).startsWith(LooseLayout.GUEST_PREFIX);
          Newest newest =
              times.computeIfAbsent(isGuest ? Entry.parent(root) : root, any -> new Newest());
          dumps.put(root, new DumpSite(root, newest, selection, its, complaints));
        });
    loose =
        new LooseLayout(
            files.stream()
                .filter(file -> file.place().isEmpty() && !isOddment(file, gathered))
                .toList(),
            complaints);
  }

  List<Outline> outlines() {
    List<Outline> outlines = new ArrayList<>();
    Stream.concat(dumps.values().stream(), Stream.of(loose.management()))
        .forEach(site -> outlines.addAll(hosted(site)));
    Stream.concat(dumps.values().stream(), loose.standalone().stream())
        .filter(site -> !claimed.contains(site) && site.holdsCluster())
        .forEach(site -> outlines.add(standalone(site)));
    return outlines;
  }

  /** Such as must-gather's etcd_info/ and static-pods/: tools' output, which is often not JSON. */
  private static boolean isOddment(Contents file, Set<String> gathered) {
    return !file.entry().named()
        && file.saved().isEmpty()
        && Stream.concat(
                file.objects().stream().map(Found::kind),
                file.holes().stream().map(Contents.Hole::kind))
            .noneMatch(Proofreader.DISTINCTIVE::contains)
        && Entry.upwards(Entry.parent(file.entry().folder())).stream().anyMatch(gathered::contains);
  }

  private List<Outline> hosted(Site site) {
    Map<List<String>, List<Found>> members = new LinkedHashMap<>();
    Map<String, Integer> namesakes = new HashMap<>();
    for (Found cluster : site.all(Kind.HOSTED_CLUSTER)) {
      members.put(List.of(cluster.namespace(), cluster.name()), new ArrayList<>(List.of(cluster)));
      namesakes.merge(cluster.name(), 1, Integer::sum);
    }
    for (Found pool : site.all(Kind.NODE_POOL)) {
      String cluster = pool.text("/spec/clusterName");
      if (!cluster.isEmpty()) {
        members
            .computeIfAbsent(List.of(pool.namespace(), cluster), any -> new ArrayList<>())
            .add(pool);
      }
    }
    List<Outline> outlines = new ArrayList<>();
    members.forEach(
        (key, objects) ->
            outlines.add(
                hosted(
                    site,
                    key.get(0),
                    key.get(1),
                    objects,
                    namesakes.getOrDefault(key.get(1), 0) == 1)));
    return outlines;
  }

  private Outline hosted(
      Site site, String namespace, String name, List<Found> objects, boolean uniqueName) {
    Map<Input, Supplier<Reading>> inputs = new EnumMap<>(Input.class);
    for (Input input : Input.in(Input.Place.SPEC)) {
      List<Found> its = objects.stream().filter(object -> object.kind() == input.kind()).toList();
      inputs.put(input, () -> site.read(input, namespace, name, its, Api.MANAGEMENT, allowance));
    }
    Found first = objects.get(0);
    boolean exists = first.kind() == Kind.HOSTED_CLUSTER;
    Newest newest = new Newest();
    newest.include(site.newest());
    if (exists) {
      Optional<Site> host = site instanceof DumpSite ? Optional.of(site) : loose.hostOf(first);
      host.ifPresent(
          its ->
              inputs.put(
                  Input.MANAGEMENT_NODES, () -> its.readShared(Input.MANAGEMENT_NODES, allowance)));
      inputs.put(
          Input.OPERATOR_VERSIONS, () -> site.readShared(Input.OPERATOR_VERSIONS, allowance));
      String controlPlane = HostedCluster.controlPlaneNamespace(namespace, name);
      Site holder = controlPlaneSite(site, controlPlane);
      newest.include(holder.newest());
      for (Input input : Input.in(Input.Place.CONTROL_PLANE)) {
        inputs.put(
            input,
            () ->
                explain(
                    holder.read(input, controlPlane, Api.MANAGEMENT, allowance),
                    holder.holdsControlPlane(controlPlane),
                    controlPlane));
      }
      Reading noGuest = new Reading.Absent("the files hold nothing from inside the guest");
      Input.in(Input.Place.CLUSTER).stream()
          .filter(input -> input != Input.PODS)
          .forEach(input -> inputs.put(input, () -> noGuest));
      guest(site, first, uniqueName)
          .ifPresent(
              guest -> {
                claimed.add(guest);
                newest.include(guest.newest());
                addOwnInputs(inputs, guest, Input.Place.CLUSTER, Api.GUEST);
              });
    }
    return new Outline(
        ClusterId.hosted(namespace, name, null),
        site instanceof DumpSite ? site.folder() : first.entry().folder(),
        exists ? first.text("/metadata/uid") : "",
        newest.time(),
        inputs);
  }

  /** One reason for a whole namespace, rather than one for each kind in it. */
  private static Reading explain(Reading reading, boolean holdsAny, String namespace) {
    return reading instanceof Reading.Absent && !holdsAny
        ? new Reading.Absent("the files hold nothing from namespace " + namespace)
        : reading;
  }

  /** A manifest may come with an {@code oc adm inspect} of just its control plane. */
  private Site controlPlaneSite(Site own, String namespace) {
    if (own.holdsControlPlane(namespace)) {
      return own;
    }
    List<Site> others =
        dumps.values().stream()
            .filter(
                dump ->
                    dump.holdsControlPlane(namespace) && dump.all(Kind.HOSTED_CLUSTER).isEmpty())
            .toList();
    return others.size() == 1 ? others.get(0) : own;
  }

  /** The folder's name leaves out the namespace, so between namesakes the infraID must decide. */
  private Optional<Site> guest(Site site, Found cluster, boolean uniqueName) {
    String beside = site instanceof DumpSite ? site.folder() : cluster.entry().folder();
    String infraId = cluster.text("/spec/infraID");
    return Optional.ofNullable(dumps.get(beside + "/" + LooseLayout.GUEST_PREFIX + cluster.name()))
        .filter(
            guest ->
                uniqueName
                    || (!infraId.isEmpty()
                        && infraId.equals(infrastructure(guest, "/status/infrastructureName"))))
        .or(() -> loose.guestOf(cluster));
  }

  private Outline standalone(Site site) {
    Map<Input, Supplier<Reading>> inputs = new EnumMap<>(Input.class);
    addOwnInputs(inputs, site, Input.Place.CLUSTER, Api.SELF);
    addOwnInputs(inputs, site, Input.Place.STANDALONE, Api.SELF);
    return new Outline(
        ClusterId.standalone(infrastructure(site, "/status/infrastructureName"), null),
        site.folder(),
        infrastructure(site, "/metadata/uid"),
        site.newest().time(),
        inputs);
  }

  private void addOwnInputs(
      Map<Input, Supplier<Reading>> inputs, Site site, Input.Place place, Api api) {
    for (Input input : Input.in(place)) {
      inputs.put(
          input,
          input == Input.PODS
              ? () -> pods(site, api)
              : () -> site.read(input, input.namespace(), api, allowance));
    }
  }

  private Reading pods(Site site, Api api) {
    List<Found> pods = site.all(Kind.POD);
    return allowance
        .refuse(Input.PODS, pods)
        .<Reading>map(Reading.Absent::new)
        .orElseGet(
            () ->
                new Reading.Seen(
                    pods.stream()
                        .map(pod -> pod.on(api))
                        .filter(pod -> !FINISHED.contains(Json.text(pod.json(), "/status/phase")))
                        .toList()));
  }

  private static String infrastructure(Site site, String pointer) {
    return site.all(Kind.INFRASTRUCTURE).stream()
        .findFirst()
        .map(found -> found.text(pointer))
        .orElse("");
  }
}
