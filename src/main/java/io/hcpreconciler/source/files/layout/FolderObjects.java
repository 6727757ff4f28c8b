package io.hcpreconciler.source.files.layout;

import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.source.files.read.FileContents;
import io.hcpreconciler.source.files.read.FileObject;
import io.hcpreconciler.source.files.read.InputFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The nodes, routers and the like of one folder, before it is known whose they are. */
record FolderObjects(List<FileObject> objects, List<FileContents> files) {
  private static final String POOL_LABEL = "hypershift.openshift.io/nodePool";
  private static final List<String> CONTROL_PLANE_LABELS =
      List.of("node-role.kubernetes.io/master", "node-role.kubernetes.io/control-plane");

  FolderObjects() {
    this(new ArrayList<>(), new ArrayList<>());
  }

  /**
   * Folders form one cluster as long as no kind is in two of them: nodes/ beside ingress/ is one
   * cluster, but east/ and west/ with nodes in each are two. Among HostedClusters there are surely
   * several API servers, so there a folder joins only one that is above it.
   */
  static Map<String, String> homes(Map<String, FolderObjects> groups, Set<String> hostedAt) {
    Map<String, Set<Kind>> kindsBelow = new HashMap<>();
    Set<String> divided = new HashSet<>();
    groups.forEach(
        (folder, group) -> {
          Set<Kind> kinds = group.kinds();
          for (String above : InputFile.upwards(folder)) {
            Set<Kind> seen = kindsBelow.computeIfAbsent(above, any -> EnumSet.noneOf(Kind.class));
            if (!Collections.disjoint(seen, kinds)) {
              divided.add(above);
            }
            seen.addAll(kinds);
          }
        });
    Map<String, String> homes = new HashMap<>();
    for (String folder : groups.keySet()) {
      InputFile.upwards(folder).stream()
          .filter(above -> !divided.contains(above))
          .filter(
              above ->
                  hostedAt.isEmpty() || (groups.containsKey(above) && !hostedAt.contains(above)))
          .forEach(above -> homes.put(folder, above));
    }
    return homes;
  }

  Set<Kind> kinds() {
    return objects.stream().map(FileObject::kind).collect(Collectors.toSet());
  }

  /** What belongs to the guest of a HostedCluster that lies beside these objects. */
  FolderObjects guestPart() {
    if (!couldHost()) {
      return this;
    }
    boolean mixed = objects.stream().anyMatch(object -> isNodeWith(object, POOL_LABEL));
    return new FolderObjects(
        objects.stream()
            .filter(
                object -> mixed && (object.kind() != Kind.NODE || isNodeWith(object, POOL_LABEL)))
            .toList(),
        files);
  }

  /**
   * Whether these are a management cluster's. A guest has no masters and no Machines, and its nodes
   * carry their NodePool's name. Other nodes go with the ingress objects beside them, if any.
   */
  boolean couldHost() {
    Set<Kind> kinds = kinds();
    if (kinds.contains(Kind.MACHINE)
        || kinds.contains(Kind.MACHINE_SET)
        || objects.stream()
            .anyMatch(
                object ->
                    CONTROL_PLANE_LABELS.stream().anyMatch(label -> isNodeWith(object, label)))) {
      return true;
    }
    return objects.stream()
        .noneMatch(
            object ->
                isNodeWith(object, POOL_LABEL)
                    || object.namespace().startsWith("openshift-ingress"));
  }

  FolderObjects without(FolderObjects part) {
    Set<FileObject> gone = new HashSet<>(part.objects);
    return new FolderObjects(
        objects.stream().filter(object -> !gone.contains(object)).toList(), files);
  }

  private static boolean isNodeWith(FileObject object, String label) {
    return object.kind() == Kind.NODE && object.json().at("/metadata/labels").has(label);
  }
}
