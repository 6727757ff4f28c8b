package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.stream.Stream;

/**
 * The marks that OADP's HyperShift plugin puts on a HostedCluster or NodePool as it pauses it. See
 * contrib/oadp-recovery in openshift/hypershift.
 */
public record BackupPause(Resource resource) {
  public static final String BY = "oadp.openshift.io/paused-by";
  public static final String AT = "oadp.openshift.io/paused-at";

  /** The pause itself, and the two annotations. */
  public static final List<String> FIELDS =
      List.of(
          HostedCluster.PAUSE,
          "/metadata/annotations/" + Json.segment(BY),
          "/metadata/annotations/" + Json.segment(AT));

  /** "" if no backup has marked it. */
  public String by() {
    return resource.annotations().getOrDefault(BY, "");
  }

  /** The plugin sets no date, so a pause with one is a person's. */
  public boolean isThePlugins() {
    return by().equals("hypershift-oadp-plugin")
        && !resource.annotations().getOrDefault(AT, "").isEmpty()
        && Json.text(resource.json(), HostedCluster.PAUSE).equals("true");
  }

  /** A change of annotations leaves the generation as it is, so each field is tested. */
  public List<PatchOp> lift() {
    return Stream.concat(
            FIELDS.stream().map(field -> PatchOp.test(resource, field)),
            FIELDS.stream().map(PatchOp::remove))
        .toList();
  }
}
