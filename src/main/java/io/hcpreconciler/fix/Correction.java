package io.hcpreconciler.fix;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.source.files.FileSource;
import io.hcpreconciler.support.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A finding's proven patches, and the places in files that they are for. */
record Correction(ClusterId cluster, Finding finding, Remedy remedy, List<Change> changes) {
  /** A patch for the object that starts at {@code place}. */
  record Change(Location place, Step.Patch step) {}

  /**
   * Takes one remedy at a time and examines the patched snapshot again, so that each patch is
   * proven on top of those before it, and a second run finds nothing left.
   */
  static List<Correction> of(
      Cluster cluster, FileSource source, Rulebook rulebook, List<String> allowed) {
    Map<String, Correction> taken = new LinkedHashMap<>();
    Cluster current = cluster;
    while (true) {
      Finding next =
          rulebook.examine(current, current.now()).open().stream()
              .filter(
                  finding ->
                      !taken.containsKey(finding.fingerprint()) && isWanted(finding, allowed))
              .findFirst()
              .orElse(null);
      if (next == null) {
        return List.copyOf(taken.values());
      }
      Remedy remedy = Objects.requireNonNull(next.remedy());
      List<Step.Patch> steps = remedy.patches();
      List<Change> changes = new ArrayList<>();
      for (Step.Patch step : steps) {
        source
            .copiesOf(current.find(step.object()).orElseThrow())
            .forEach(place -> changes.add(new Change(place, step)));
      }
      taken.put(next.fingerprint(), new Correction(cluster.id(), next, remedy, changes));
      current = Projection.apply(steps, current).orElseThrow();
    }
  }

  private static boolean isWanted(Finding finding, List<String> allowed) {
    Remedy remedy = finding.remedy();
    if (remedy == null
        || remedy.steps().isEmpty()
        || remedy.patches().size() < remedy.steps().size()) {
      return false;
    }
    return remedy.mode() == Remedy.Mode.MANIFEST
        || (remedy.mode() == Remedy.Mode.REVIEW && finding.allowedBy(allowed));
  }
}
