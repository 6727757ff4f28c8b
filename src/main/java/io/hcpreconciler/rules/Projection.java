package io.hcpreconciler.rules;

import io.fabric8.zjsonpatch.JsonPatch;
import io.fabric8.zjsonpatch.JsonPatchException;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Applies patches to copies, as an API server would apply them to the real objects. */
public final class Projection {
  private Projection() {}

  /** Empty if a {@code test} fails or a path is missing. */
  public static Optional<JsonNode> apply(List<PatchOp> patch, JsonNode object) {
    try {
      return Optional.of(JsonPatch.apply(PatchOp.toJson(patch), object));
    } catch (JsonPatchException e) {
      return Optional.empty();
    }
  }

  /** Empty if one of the steps does not apply. */
  public static Optional<Cluster> apply(List<Step.Patch> steps, Cluster cluster) {
    Cluster patched = cluster;
    for (Step.Patch step : steps) {
      Optional<Resource> changed =
          patched
              .find(step.object())
              .flatMap(target -> apply(step.patch(), target.json()).map(target::with));
      if (changed.isEmpty()) {
        return Optional.empty();
      }
      patched = patched.replace(changed.get());
    }
    return Optional.of(patched);
  }

  /** The cluster once these objects have gone. */
  public static Cluster without(Cluster cluster, Predicate<Resource> gone) {
    Cluster left = cluster;
    for (Input input : cluster.visible()) {
      if (cluster.ifSeen(input).stream().anyMatch(gone)) {
        left = left.with(input, cluster.all(input).stream().filter(gone.negate()).toList());
      }
    }
    return left;
  }
}
