package io.hcpreconciler.source.files.layout;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Hub;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Reading;
import io.hcpreconciler.source.files.check.ManifestCheck;
import io.hcpreconciler.source.files.read.FileCluster;
import io.hcpreconciler.source.files.read.FileContents;
import io.hcpreconciler.source.files.read.FileObject;
import io.hcpreconciler.source.files.read.InputFile;
import io.hcpreconciler.source.files.read.LatestTimestamp;
import io.hcpreconciler.source.files.read.LogFiles;
import io.hcpreconciler.source.files.read.MemoryBudget;
import io.hcpreconciler.source.files.read.PathFilter;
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
public final class ClusterAssembly {

  private final MemoryBudget memory;
  private final LogFiles logFiles;
  private final Map<String, ServerObjects> dumps = new TreeMap<>();
  private final List<LooseLayout> loose;
  private final Set<ServerObjects> claimed = new HashSet<>();

  public ClusterAssembly(
      List<FileContents> files,
      PathFilter selection,
      MemoryBudget memory,
      LogFiles logFiles,
      Consumer<Unread> complaints) {
    this.memory = memory;
    this.logFiles = logFiles;
    Map<String, List<FileContents>> byRoot = new TreeMap<>();
    Set<String> gathered = new HashSet<>();
    for (FileContents file : files) {
      file.place()
          .ifPresent(
              place -> byRoot.computeIfAbsent(place.root(), any -> new ArrayList<>()).add(file));
      if (file.place().isPresent()
          && file.objects().stream().limit(1).anyMatch(o -> !o.text("/metadata/uid").isEmpty())) {
        gathered.add(file.place().get().root());
      }
    }
    Map<String, LatestTimestamp> times = new HashMap<>();
    byRoot.forEach(
        (root, its) -> {
          boolean isGuest = InputFile.lastSegment(root).startsWith(LooseLayout.GUEST_PREFIX);
          LatestTimestamp newest =
              times.computeIfAbsent(
                  isGuest ? InputFile.parent(root) : root, any -> new LatestTimestamp());
          dumps.put(root, new DumpObjects(root, newest, selection, its, complaints));
        });
    List<FileContents> rest =
        files.stream()
            .filter(file -> file.place().isEmpty() && !isOddment(file, gathered))
            .toList();
    loose =
        Alternatives.split(rest).stream().map(group -> new LooseLayout(group, complaints)).toList();
  }

  public List<FileCluster> outlines() {
    List<FileCluster> outlines = new ArrayList<>();
    Stream.concat(dumps.values().stream(), loose.stream().map(LooseLayout::management))
        .forEach(site -> outlines.addAll(hosted(site)));
    Stream.concat(
            dumps.values().stream(), loose.stream().flatMap(layout -> layout.standalone().stream()))
        .filter(site -> !claimed.contains(site) && site.holdsCluster())
        .forEach(site -> outlines.add(standalone(site)));
    return outlines;
  }

  /** Such as must-gather's etcd_info/ and static-pods/: tools' output, which is often not JSON. */
  private static boolean isOddment(FileContents file, Set<String> gathered) {
    return !file.entry().named()
        && file.saved().isEmpty()
        && Stream.concat(
                file.objects().stream().map(FileObject::kind),
                file.holes().stream().map(FileContents.Hole::kind))
            .noneMatch(ManifestCheck.DISTINCTIVE::contains)
        && InputFile.upwards(InputFile.parent(file.entry().folder())).stream()
            .anyMatch(gathered::contains);
  }

  private List<FileCluster> hosted(ServerObjects site) {
    Map<List<String>, List<FileObject>> members = new LinkedHashMap<>();
    Map<String, Integer> namesakes = new HashMap<>();
    for (FileObject cluster : site.all(Kind.HOSTED_CLUSTER)) {
      members.put(List.of(cluster.namespace(), cluster.name()), new ArrayList<>(List.of(cluster)));
      namesakes.merge(cluster.name(), 1, Integer::sum);
    }
    for (FileObject pool : site.all(Kind.NODE_POOL)) {
      String cluster = pool.text("/spec/clusterName");
      if (!cluster.isEmpty()) {
        members
            .computeIfAbsent(List.of(pool.namespace(), cluster), any -> new ArrayList<>())
            .add(pool);
      }
    }
    List<FileCluster> outlines = new ArrayList<>();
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

  private FileCluster hosted(
      ServerObjects site,
      String namespace,
      String name,
      List<FileObject> objects,
      boolean uniqueName) {
    Map<Input, Supplier<Reading>> inputs = new EnumMap<>(Input.class);
    for (Input input : Input.in(Input.Place.SPEC)) {
      List<FileObject> its =
          objects.stream().filter(object -> object.kind() == input.kind()).toList();
      inputs.put(input, () -> site.read(input, namespace, name, its, Api.MANAGEMENT, memory));
    }
    FileObject first = objects.get(0);
    boolean exists = first.kind() == Kind.HOSTED_CLUSTER;
    LatestTimestamp newest = new LatestTimestamp();
    newest.include(site.newest());
    ClusterLogs logs = new ClusterLogs(dumps, logFiles, memory);
    if (exists) {
      Optional<ServerObjects> host =
          site instanceof DumpObjects
              ? Optional.of(site)
              : loose.stream().flatMap(layout -> layout.hostOf(first).stream()).findFirst();
      for (Input input : Input.in(Input.Place.MANAGEMENT)) {
        // Loose objects of a kind that guests have too are the management cluster's by their
        // folder.
        (Input.placesOf(input.kind(), input.namespace()).size() > 1 ? host : Optional.of(site))
            .ifPresent(its -> inputs.put(input, () -> its.readShared(input, memory)));
      }
      String controlPlane = HostedCluster.controlPlaneNamespace(namespace, name);
      ServerObjects holder = controlPlaneSite(site, controlPlane);
      newest.include(holder.newest());
      logs.add(Api.MANAGEMENT, holder);
      host.ifPresent(its -> logs.add(Api.MANAGEMENT, its));
      if (site instanceof LooseObjects) {
        logs.add(Api.MANAGEMENT, first.entry().folder());
      }
      for (Input input : Input.in(Input.Place.CONTROL_PLANE)) {
        inputs.put(
            input,
            () ->
                explain(
                    holder.read(
                        input,
                        input.namespaceFor(first.json(), controlPlane),
                        Api.MANAGEMENT,
                        memory),
                    holder.holdsControlPlane(controlPlane),
                    controlPlane));
      }
      Reading noGuest = new Reading.Absent("the files hold nothing from inside the guest");
      Input.in(Input.Place.CLUSTER).forEach(input -> inputs.put(input, () -> noGuest));
      guest(site, first, uniqueName)
          .ifPresent(
              guest -> {
                claimed.add(guest);
                logs.add(Api.GUEST, guest);
                newest.include(guest.newest());
                addOwnInputs(inputs, guest, Input.Place.CLUSTER, Api.GUEST);
              });
    }
    return new FileCluster(
        ClusterId.hosted(namespace, name, null),
        Hub.UNNAMED,
        site instanceof DumpObjects ? site.folder() : first.entry().folder(),
        exists ? first.text("/metadata/uid") : "",
        newest.time(),
        inputs,
        (cluster, choice) -> choice.read(cluster, logs));
  }

  /** One reason for a whole namespace, rather than one for each kind in it. */
  private static Reading explain(Reading reading, boolean holdsAny, String namespace) {
    return reading instanceof Reading.Absent && !holdsAny
        ? new Reading.Absent("the files hold nothing from namespace " + namespace)
        : reading;
  }

  /** A manifest may come with an {@code oc adm inspect} of just its control plane. */
  private ServerObjects controlPlaneSite(ServerObjects own, String namespace) {
    if (own.holdsControlPlane(namespace)) {
      return own;
    }
    List<ServerObjects> others =
        dumps.values().stream()
            .filter(
                dump ->
                    dump.holdsControlPlane(namespace) && dump.all(Kind.HOSTED_CLUSTER).isEmpty())
            .toList();
    return others.size() == 1 ? others.get(0) : own;
  }

  /** The folder's name leaves out the namespace, so between namesakes the infraID must decide. */
  private Optional<ServerObjects> guest(
      ServerObjects site, FileObject cluster, boolean uniqueName) {
    String beside = site instanceof DumpObjects ? site.folder() : cluster.entry().folder();
    String infraId = cluster.text("/spec/infraID");
    return Optional.ofNullable(dumps.get(beside + "/" + LooseLayout.GUEST_PREFIX + cluster.name()))
        .filter(
            guest ->
                uniqueName
                    || (!infraId.isEmpty()
                        && infraId.equals(infrastructure(guest, "/status/infrastructureName"))))
        .or(() -> loose.stream().flatMap(layout -> layout.guestOf(cluster).stream()).findFirst());
  }

  private FileCluster standalone(ServerObjects site) {
    Map<Input, Supplier<Reading>> inputs = new EnumMap<>(Input.class);
    addOwnInputs(inputs, site, Input.Place.CLUSTER, Api.SELF);
    addOwnInputs(inputs, site, Input.Place.STANDALONE, Api.SELF);
    ClusterLogs logs = new ClusterLogs(dumps, logFiles, memory);
    logs.add(Api.SELF, site);
    return new FileCluster(
        ClusterId.standalone(infrastructure(site, "/status/infrastructureName"), null),
        Hub.UNNAMED,
        site.folder(),
        infrastructure(site, "/metadata/uid"),
        site.newest().time(),
        inputs,
        (cluster, choice) -> choice.read(cluster, logs));
  }

  private void addOwnInputs(
      Map<Input, Supplier<Reading>> inputs, ServerObjects site, Input.Place place, Api api) {
    for (Input input : Input.in(place)) {
      inputs.put(input, () -> site.read(input, input.namespace(), api, memory));
    }
  }

  private static String infrastructure(ServerObjects site, String pointer) {
    return site.all(Kind.INFRASTRUCTURE).stream()
        .findFirst()
        .map(found -> found.text(pointer))
        .orElse("");
  }
}
