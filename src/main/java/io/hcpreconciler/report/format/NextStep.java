package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Location;
import io.hcpreconciler.support.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The command that carries a remedy out, ready to paste.
 *
 * @param fleet the flags that reach the same cluster, with the same state
 * @param policy the flags that give the same policy
 * @param lacksLogin whether the database's login is left out of them
 */
public record NextStep(
    Path out, Function<ClusterId, List<String>> fleet, List<String> policy, boolean lacksLogin) {

  Optional<String> command(ClusterReport cluster, Finding finding, Remedy remedy) {
    if (remedy.steps().isEmpty()
        || cluster.stateOf(finding) != ClusterReport.State.OPEN
        || remedy.givenUp()) {
      return Optional.empty();
    }
    List<String> words = new ArrayList<>(List.of("hcp-reconciler"));
    List<String> remarks = new ArrayList<>();
    Location source = finding.source();
    if (remedy.mode() == Remedy.Mode.MANIFEST) {
      words.add("fix");
      words.addAll(policy);
      if (source == null || source.file().contains("!/") || source.file().matches("-|.?stdin.?")) {
        return Optional.of(Shell.join(words) + " PATH   # the manifest that it was created from");
      }
      words.add(source.file().startsWith("-") ? "./" + source.file() : source.file());
    } else {
      words.add("apply");
      words.addAll(fleet.apply(cluster.clusterId()));
      words.addAll(policy);
      if (!cluster.clusterId().isLive()) {
        remarks.add("once logged in to the live cluster");
      }
      if (lacksLogin) {
        remarks.add("with the password and the other parameters put back in --state");
      }
      // Files do not say what their standalone cluster is called when it is live.
      if (cluster.clusterId().isLive() || cluster.clusterId().isHosted()) {
        words.addAll(List.of("--cluster", cluster.id()));
      }
      words.addAll(remedy.flags());
      if (remedy.needsAllow()) {
        words.addAll(List.of("--allow", finding.allowName()));
      }
    }
    return Optional.of(
        Shell.join(words) + (remarks.isEmpty() ? "" : "   # " + String.join(", and ", remarks)));
  }
}
