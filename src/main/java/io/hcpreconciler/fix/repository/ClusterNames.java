package io.hcpreconciler.fix.repository;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.source.files.read.InputFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells which cluster a manifest is for, by the names in its path and on its wrappers. */
final class ClusterNames {
  private static final String HUB = "the management cluster";
  private static final Set<String> HUB_NAMES = Set.of("management", "hub", "local-cluster");

  /**
   * The other words of a file name such as shop-ingress.yaml. Any word could be a cluster's:
   * shop-dr.
   */
  private static final Pattern BESIDE_A_NAME =
      Pattern.compile(
          "^(%1$s[-_.])+|([-_.]%1$s)+$"
              .formatted(
                  "(ingress|ingresscontroller|router|machinesets?|hostedcluster|guest|policy|syncset|manifestwork|template|ya?ml|json)"));

  /**
   * The clusters that a manifest may be for. None if nothing says.
   *
   * @param stranger a name that it gives its cluster, and that no known one has; or ""
   * @param isAll whether it goes to each of them
   */
  record Addressee(Set<String> clusters, String stranger, boolean isAll) {
    static final Addressee NONE = new Addressee(Set.of(), "", false);

    boolean isOnly(String cluster) {
      return clusters.equals(Set.of(cluster));
    }

    boolean excludes(String cluster) {
      return !clusters.isEmpty() && !clusters.contains(cluster);
    }
  }

  private final List<ClusterReport> clusters;
  private final Map<String, Set<String>> byName = new HashMap<>();
  private final Map<Path, Set<String>> byFolder = new HashMap<>();

  ClusterNames(List<ClusterReport> clusters, List<Declaration> declarations) {
    this.clusters = clusters;
    for (ClusterReport cluster : clusters) {
      String id = cluster.id();
      add(id.replace('/', '-'), key(cluster));
      // The installer ends an infrastructure name with five random characters.
      add(
          cluster.clusterId().isHosted()
              ? InputFile.lastSegment(id)
              : id.replaceFirst("-[a-z0-9]{5}$", ""),
          key(cluster));
      if (cluster.clusterId().isHosted()) {
        HUB_NAMES.forEach(name -> add(name, hubOf(cluster)));
      }
    }
    for (Declaration each : declarations) {
      if (each.is(Kind.HOSTED_CLUSTER)) {
        Set<String> keys =
            clusters.stream()
                .filter(
                    cluster ->
                        cluster.clusterId().isHosted()
                            && each.is(cluster.clusterId().hostedCluster()))
                .map(ClusterNames::key)
                .collect(Collectors.toCollection(HashSet::new));
        if (keys.isEmpty()) {
          keys.add(each.namespace() + "/" + each.name());
        }
        keys.forEach(key -> add(each.name(), key));
        byFolder.computeIfAbsent(each.from().place().folder(), any -> new HashSet<>()).addAll(keys);
      }
    }
  }

  /** The cluster whose API server holds the object. */
  String holderOf(ClusterReport cluster, ObjectRef object) {
    return object.api() == Api.MANAGEMENT ? hubOf(cluster) : key(cluster);
  }

  Addressee of(Declaration object) {
    List<String> addressed =
        object.carriers().stream()
            .flatMap(each -> each.wrapper().addressees(each.json()).stream())
            .toList();
    if (addressed.size() == 1 && !byName.containsKey(addressed.get(0))) {
      return new Addressee(Set.of(), addressed.get(0), false);
    } else if (!addressed.isEmpty()) {
      Set<String> all = new TreeSet<>();
      addressed.forEach(name -> all.addAll(byName.getOrDefault(name, Set.of(name))));
      return new Addressee(all, "", addressed.size() > 1);
    }
    // A wrapper is applied to the hub, whichever cluster its contents are for.
    return of(object.from().place(), object.carriers().isEmpty());
  }

  /** The name that is deepest in the path counts. */
  Addressee of(Place place, boolean mayBeForTheHub) {
    List<String> segments = place.segments();
    Path folder =
        place.folder().endsWith("guest")
            ? place.folder().resolve("..").normalize()
            : place.folder();
    Set<String> beside = byFolder.getOrDefault(folder, Set.of());
    int ownFolder = place.isFolder() ? 0 : 1;
    for (int i = 0; i < segments.size(); i++) {
      String segment = segments.get(i);
      String name =
          byName.containsKey(segment) ? segment : BESIDE_A_NAME.matcher(segment).replaceAll("");
      Set<String> named = byName.get(name);
      if (named != null && (mayBeForTheHub || !HUB_NAMES.contains(name))) {
        // Namesakes are told apart by a folder for their namespace.
        Set<String> narrowed =
            named.stream()
                .filter(key -> segments.contains(key.split("/", 2)[0]))
                .collect(Collectors.toSet());
        return new Addressee(narrowed.isEmpty() ? named : narrowed, "", false);
      } else if (i >= Math.min(ownFolder, segments.size() - 1) && beside.size() == 1) {
        return new Addressee(beside, "", false);
      } else if (i >= ownFolder
          && i + 1 < segments.size()
          && segments.get(i + 1).equals("clusters")) {
        return new Addressee(Set.of(), segment, false);
      }
    }
    return Addressee.NONE;
  }

  static String key(ClusterReport cluster) {
    return cluster.clusterId().key();
  }

  private String hubOf(ClusterReport hosted) {
    List<ClusterReport> standalone =
        clusters.stream()
            .filter(
                each ->
                    !each.clusterId().isHosted()
                        && Objects.equals(each.management(), hosted.management()))
            .toList();
    return standalone.size() == 1 ? key(standalone.get(0)) : HUB + "@" + hosted.management();
  }

  private void add(String name, String cluster) {
    byName.computeIfAbsent(name, any -> new HashSet<>()).add(cluster);
  }
}
