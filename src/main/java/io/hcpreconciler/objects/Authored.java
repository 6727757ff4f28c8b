package io.hcpreconciler.objects;

import java.util.List;
import java.util.Set;

/** What people write in manifests, as against what only a cluster holds. */
public final class Authored {
  public static final Set<Kind> KINDS =
      Set.of(Kind.HOSTED_CLUSTER, Kind.NODE_POOL, Kind.INGRESS_CONTROLLER, Kind.MACHINE_SET);

  private Authored() {}

  /** Whether the patch could be made in the object's manifest. */
  public static boolean covers(ObjectRef object, List<PatchOp> patch) {
    return KINDS.stream().anyMatch(kind -> kind.is(object))
        && patch.stream()
            .filter(op -> !op.op().equals("test"))
            .allMatch(op -> op.path().matches("/(spec|metadata/annotations)/.+"));
  }
}
