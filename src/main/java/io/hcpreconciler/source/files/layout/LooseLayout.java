package io.hcpreconciler.source.files.layout;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.source.files.read.FileContents;
import io.hcpreconciler.source.files.read.FileObject;
import io.hcpreconciler.source.files.read.InputFile;
import io.hcpreconciler.source.files.read.LatestTimestamp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out which API server each object outside a dump is from. HostedClusters and their control
 * planes are told by name and namespace; nodes, routers and the like by the folder they are in.
 */
final class LooseLayout {
  static final String GUEST_PREFIX = "hostedcluster-";

  /** Where {@code hcp create cluster} puts a cluster unless told otherwise. */
  static final String DEFAULT_NAMESPACE = "clusters";

  private final Map<InputFile, FileContents> files = new LinkedHashMap<>();
  private final Set<String> brokenFolders = new HashSet<>();
  private final LatestTimestamp newest = new LatestTimestamp();
  private final Consumer<Unread> complaints;
  private final LooseObjects management;

  /** By the path of their file, and of its folder. */
  private final Map<String, List<FileObject>> clustersAt = new HashMap<>();

  private final Map<String, List<FileObject>> clustersNamed = new HashMap<>();
  private final Map<FileObject, LooseObjects> guests = new HashMap<>();
  private final Map<String, LooseObjects> hosts = new HashMap<>();
  private final Map<String, LooseObjects> standalone = new TreeMap<>();

  LooseLayout(List<FileContents> contents, Consumer<Unread> complaints) {
    this.complaints = complaints;
    for (FileContents file : contents) {
      // A notice about a file does not take its place.
      files.merge(file.entry(), file, (first, next) -> next.objects().isEmpty() ? first : next);
      newest.include(file.newest());
      file.unread().forEach(complaints);
      if (file.isBroken()) {
        brokenFolders.add(file.entry().folder());
      }
    }
    management = site("");
    shelveHostedClusters();
    placeGroups(groupTheRest());
  }

  /** The HostedClusters, their NodePools and their control planes. */
  ServerObjects management() {
    return management;
  }

  Optional<ServerObjects> guestOf(FileObject cluster) {
    return Optional.ofNullable(guests.get(cluster));
  }

  /** The nearest management cluster, beside the cluster's file or above it. */
  Optional<ServerObjects> hostOf(FileObject cluster) {
    return InputFile.upwards(cluster.entry().path()).stream()
        .<ServerObjects>flatMap(
            at -> Stream.ofNullable(hosts.getOrDefault(at, hosts.get(at + "/management"))))
        .findFirst()
        .filter(host -> mayRun(host, cluster));
  }

  /** Pods that are all on other nodes show a wrong guess, not that every node is lost. */
  private boolean mayRun(ServerObjects host, FileObject cluster) {
    Set<String> nodes =
        host.all(Kind.NODE).stream().map(FileObject::name).collect(Collectors.toSet());
    List<String> used =
        management.all(Kind.POD, controlPlaneOf(cluster)).stream()
            .map(pod -> pod.text("/spec/nodeName"))
            .filter(node -> !node.isEmpty())
            .toList();
    return used.isEmpty() || used.stream().anyMatch(nodes::contains);
  }

  private static String controlPlaneOf(FileObject cluster) {
    return HostedCluster.controlPlaneNamespace(cluster.namespace(), cluster.name());
  }

  List<ServerObjects> standalone() {
    return List.copyOf(standalone.values());
  }

  private void shelveHostedClusters() {
    for (FileObject cluster : objects(Kind.HOSTED_CLUSTER)) {
      management.add(
          cluster.namespace().isEmpty() ? cluster.inNamespace(DEFAULT_NAMESPACE) : cluster,
          complaints);
    }
    for (FileObject cluster : management.all(Kind.HOSTED_CLUSTER)) {
      clustersAt.computeIfAbsent(cluster.entry().path(), any -> new ArrayList<>()).add(cluster);
      clustersAt.computeIfAbsent(cluster.entry().folder(), any -> new ArrayList<>()).add(cluster);
      clustersNamed.computeIfAbsent(cluster.name(), any -> new ArrayList<>()).add(cluster);
    }
    for (FileObject pool : objects(Kind.NODE_POOL)) {
      String namespace =
          only(clustersNamed.get(pool.text("/spec/clusterName")))
              .map(FileObject::namespace)
              .orElse(DEFAULT_NAMESPACE);
      management.add(pool.namespace().isEmpty() ? pool.inNamespace(namespace) : pool, complaints);
    }
  }

  private Map<String, FolderObjects> groupTheRest() {
    Set<String> controlPlanes =
        management.all(Kind.HOSTED_CLUSTER).stream()
            .map(LooseLayout::controlPlaneOf)
            .collect(Collectors.toSet());
    Map<String, FolderObjects> groups = new TreeMap<>();
    for (FileContents file : files.values()) {
      InputFile entry = file.entry();
      boolean ownsFile =
          only(clustersAt.get(entry.path())).isPresent()
              && only(clustersAt.get(entry.folder())).isEmpty();
      FolderObjects group =
          groups.computeIfAbsent(
              ownsFile ? entry.path() : entry.folder(), any -> new FolderObjects());
      for (FileObject object : file.objects()) {
        if (isHosted(object.kind())) {
          continue;
        }
        Set<Input.Place> places = Input.placesOf(object.kind(), object.namespace());
        if (controlPlanes.contains(object.namespace())
            || Input.of(object.kind()).stream()
                .anyMatch(each -> each.liesApart() && each.isPlanned())) {
          management.add(object, complaints);
        } else if (places.equals(Set.of(Input.Place.MANAGEMENT))) {
          if (namedOwner(entry.folder()).isEmpty()) {
            management.addOfAnyCluster(object, complaints);
          }
        } else if (!places.isEmpty()
            || (isReadForUpgrade(object) && namedOwner(entry.folder()).isPresent())) {
          group.objects().add(object);
        } else if (namedOwner(entry.folder()).isEmpty()
            && Input.of(object.kind()).stream().anyMatch(each -> !each.isPlanned())) {
          // No plan reads it, so a second copy of it is no reason to complain.
          management.add(object, copy -> {});
        }
      }
      file.holes().forEach(management::add);
      group.files().add(file);
    }
    groups.values().removeIf(group -> group.objects().isEmpty());
    return groups;
  }

  private static boolean isReadForUpgrade(FileObject object) {
    return Input.of(object.kind()).stream()
        .anyMatch(
            each -> each.is(Input.Trait.ONLY_UPGRADED) && each.place() == Input.Place.CLUSTER);
  }

  private void placeGroups(Map<String, FolderObjects> groups) {
    Map<String, FolderObjects> rest = new TreeMap<>();
    groups.forEach(
        (at, group) -> {
          Optional<FileObject> named = namedOwner(at);
          Optional<FileObject> beside = only(clustersAt.get(at));
          FolderObjects guest =
              named.isPresent()
                  ? group
                  : beside.isPresent() ? group.guestPart() : new FolderObjects();
          if (!guest.objects().isEmpty()) {
            fill(
                guests.computeIfAbsent(named.or(() -> beside).orElseThrow(), any -> site(at)),
                guest);
          }
          if (guest.objects().size() < group.objects().size()) {
            rest.put(at, group.without(guest));
          }
        });
    Map<String, String> homes = FolderObjects.homes(rest, clustersAt.keySet());
    rest.forEach(
        (at, group) -> {
          LooseObjects site = standalone.computeIfAbsent(homes.getOrDefault(at, at), this::site);
          fill(site, group);
          if (InputFile.lastSegment(at).equals("management")
              || (clustersAt.containsKey(at) && group.couldHost())) {
            hosts.put(at, site);
          }
        });
  }

  /** The cluster that a folder named {@code hostedcluster-NAME} or {@code guest} belongs to. */
  private Optional<FileObject> namedOwner(String folder) {
    for (String at : InputFile.upwards(folder)) {
      String name = InputFile.lastSegment(at);
      if (clustersAt.containsKey(at)) {
        break;
      }
      if (name.equals("guest")) {
        return only(clustersAt.get(InputFile.parent(at)));
      }
      if (name.startsWith(GUEST_PREFIX)) {
        return only(clustersNamed.get(name.substring(GUEST_PREFIX.length())));
      }
    }
    return Optional.empty();
  }

  private void fill(LooseObjects site, FolderObjects group) {
    group.objects().forEach(object -> site.add(object, complaints));
    for (FileContents file : group.files()) {
      file.holes().forEach(site::add);
      site.addEmptyLists(file.emptyLists());
    }
  }

  private LooseObjects site(String folder) {
    return new LooseObjects(folder, newest, files, brokenFolders);
  }

  private List<FileObject> objects(Kind kind) {
    return files.values().stream()
        .flatMap(file -> file.objects().stream())
        .filter(object -> object.kind() == kind)
        .toList();
  }

  static boolean isHosted(Kind kind) {
    return kind == Kind.HOSTED_CLUSTER || kind == Kind.NODE_POOL;
  }

  private static Optional<FileObject> only(@Nullable List<FileObject> clusters) {
    return clusters != null && clusters.size() == 1
        ? Optional.of(clusters.get(0))
        : Optional.empty();
  }
}
