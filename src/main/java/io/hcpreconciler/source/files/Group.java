package io.hcpreconciler.source.files;

import io.hcpreconciler.model.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The nodes, routers and the like of one folder, before it is known whose they are. */
record Group(List<Found> objects, List<Contents> files) {
  private static final String POOL_LABEL = "hypershift.openshift.io/nodePool";
  private static final List<String> CONTROL_PLANE_LABELS =
      List.of("node-role.kubernetes.io/master", "node-role.kubernetes.io/control-plane");

  Group() {
    this(new ArrayList<>(), new ArrayList<>());
  }

  Set<Kind> kinds() {
    return objects.stream().map(Found::kind).collect(Collectors.toSet());
  }

  /** What belongs to the guest of a HostedCluster that lies beside these objects. */
  Group guestPart() {
    if (!couldHost()) {
      return this;
    }
    boolean mixed = objects.stream().anyMatch(object -> isNodeWith(object, POOL_LABEL));
    return new Group(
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

  Group without(Group part) {
    Set<Found> gone = new HashSet<>(part.objects);
    return new Group(objects.stream().filter(object -> !gone.contains(object)).toList(), files);
  }

  private static boolean isNodeWith(Found object, String label) {
    return object.kind() == Kind.NODE && object.json().at("/metadata/labels").has(label);
  }
}
