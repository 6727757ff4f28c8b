package io.hcpreconciler.source.files;

import io.hcpreconciler.model.HostedCluster;
import io.hcpreconciler.model.Kind;
import io.hcpreconciler.model.Unread;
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
  private static final String DEFAULT_NAMESPACE = "clusters";

  private final Map<Entry, Contents> files = new LinkedHashMap<>();
  private final Set<String> brokenFolders = new HashSet<>();
  private final Newest newest = new Newest();
  private final Consumer<Unread> complaints;
  private final LooseSite management;

  /** By the path of their file, and of its folder. */
  private final Map<String, List<Found>> clustersAt = new HashMap<>();

  private final Map<String, List<Found>> clustersNamed = new HashMap<>();
  private final Map<Found, LooseSite> guests = new HashMap<>();
  private final Map<String, LooseSite> hosts = new HashMap<>();
  private final Map<String, LooseSite> standalone = new TreeMap<>();

  LooseLayout(List<Contents> contents, Consumer<Unread> complaints) {
    this.complaints = complaints;
    for (Contents file : contents) {
      files.put(file.entry(), file);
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
  Site management() {
    return management;
  }

  Optional<Site> guestOf(Found cluster) {
    return Optional.ofNullable(guests.get(cluster));
  }

  /** The nearest management cluster, beside the cluster's file or above it. */
  Optional<Site> hostOf(Found cluster) {
    return Entry.upwards(cluster.entry().path()).stream()
        .<Site>flatMap(
            at -> Stream.ofNullable(hosts.getOrDefault(at, hosts.get(at + "/management"))))
        .findFirst()
        .filter(host -> mayRun(host, cluster));
  }

  /** Pods that are all on other nodes show a wrong guess, not that every node is lost. */
  private boolean mayRun(Site host, Found cluster) {
    Set<String> nodes = host.all(Kind.NODE).stream().map(Found::name).collect(Collectors.toSet());
    List<String> used =
        management.all(Kind.POD, controlPlaneOf(cluster)).stream()
            .map(pod -> pod.text("/spec/nodeName"))
            .filter(node -> !node.isEmpty())
            .toList();
    return used.isEmpty() || used.stream().anyMatch(nodes::contains);
  }

  private static String controlPlaneOf(Found cluster) {
    return HostedCluster.controlPlaneNamespace(cluster.namespace(), cluster.name());
  }

  List<Site> standalone() {
    return List.copyOf(standalone.values());
  }

  private void shelveHostedClusters() {
    for (Found cluster : objects(Kind.HOSTED_CLUSTER)) {
      management.add(
          cluster.namespace().isEmpty() ? cluster.inNamespace(DEFAULT_NAMESPACE) : cluster,
          complaints);
    }
    for (Found cluster : management.all(Kind.HOSTED_CLUSTER)) {
      clustersAt.computeIfAbsent(cluster.entry().path(), any -> new ArrayList<>()).add(cluster);
      clustersAt.computeIfAbsent(cluster.entry().folder(), any -> new ArrayList<>()).add(cluster);
      clustersNamed.computeIfAbsent(cluster.name(), any -> new ArrayList<>()).add(cluster);
    }
    for (Found pool : objects(Kind.NODE_POOL)) {
      String namespace =
          only(clustersNamed.get(pool.text("/spec/clusterName")))
              .map(Found::namespace)
              .orElse(DEFAULT_NAMESPACE);
      management.add(pool.namespace().isEmpty() ? pool.inNamespace(namespace) : pool, complaints);
    }
  }

  private Map<String, Group> groupTheRest() {
    Set<String> controlPlanes =
        management.all(Kind.HOSTED_CLUSTER).stream()
            .map(LooseLayout::controlPlaneOf)
            .collect(Collectors.toSet());
    Map<String, Group> groups = new TreeMap<>();
    for (Contents file : files.values()) {
      Entry entry = file.entry();
      boolean ownsFile =
          only(clustersAt.get(entry.path())).isPresent()
              && only(clustersAt.get(entry.folder())).isEmpty();
      Group group =
          groups.computeIfAbsent(ownsFile ? entry.path() : entry.folder(), any -> new Group());
      for (Found object : file.objects()) {
        if (object.kind() == Kind.CONFIG_MAP || controlPlanes.contains(object.namespace())) {
          if (!isHosted(object.kind())) {
            management.add(object, complaints);
          }
        } else if (!isHosted(object.kind())) {
          group.objects().add(object);
        }
      }
      file.holes().forEach(management::add);
      group.files().add(file);
    }
    groups.values().removeIf(group -> group.objects().isEmpty());
    return groups;
  }

  private void placeGroups(Map<String, Group> groups) {
    Map<String, Group> rest = new TreeMap<>();
    groups.forEach(
        (at, group) -> {
          Optional<Found> named = namedOwner(at);
          Optional<Found> beside = only(clustersAt.get(at));
          Group guest =
              named.isPresent() ? group : beside.isPresent() ? group.guestPart() : new Group();
          if (!guest.objects().isEmpty()) {
            fill(
                guests.computeIfAbsent(named.or(() -> beside).orElseThrow(), any -> site(at)),
                guest);
          }
          if (guest.objects().size() < group.objects().size()) {
            rest.put(at, group.without(guest));
          }
        });
    Map<String, String> homes = Group.homes(rest, clustersAt.keySet());
    rest.forEach(
        (at, group) -> {
          LooseSite site = standalone.computeIfAbsent(homes.getOrDefault(at, at), this::site);
          fill(site, group);
          if (Entry.lastSegment(at).equals("management")
              || (clustersAt.containsKey(at) && group.couldHost())) {
            hosts.put(at, site);
          }
        });
  }

  /** The cluster that a folder named {@code hostedcluster-NAME} or {@code guest} belongs to. */
  private Optional<Found> namedOwner(String folder) {
    for (String at : Entry.upwards(folder)) {
      String name = Entry.lastSegment(at);
      if (clustersAt.containsKey(at)) {
        break;
      }
      if (name.equals("guest")) {
        return only(clustersAt.get(Entry.parent(at)));
      }
      if (name.startsWith(GUEST_PREFIX)) {
        return only(clustersNamed.get(name.substring(GUEST_PREFIX.length())));
      }
    }
    return Optional.empty();
  }

  private void fill(LooseSite site, Group group) {
    group.objects().forEach(object -> site.add(object, complaints));
    for (Contents file : group.files()) {
      file.holes().forEach(site::add);
      site.addEmptyLists(file.emptyLists());
    }
  }

  private LooseSite site(String folder) {
    return new LooseSite(folder, newest, files, brokenFolders);
  }

  private List<Found> objects(Kind kind) {
    return files.values().stream()
        .flatMap(file -> file.objects().stream())
        .filter(object -> object.kind() == kind)
        .toList();
  }

  private static boolean isHosted(Kind kind) {
    return kind == Kind.HOSTED_CLUSTER || kind == Kind.NODE_POOL;
  }

  private static Optional<Found> only(@Nullable List<Found> clusters) {
    return clusters != null && clusters.size() == 1
        ? Optional.of(clusters.get(0))
        : Optional.empty();
  }
}
