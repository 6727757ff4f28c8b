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
import java.util.stream.Collectors;

/**
 * The command that carries a remedy out, ready to paste.
 *
 * @param flags what must be repeated to reach the same cluster under the same policy
 */
public record NextStep(Path out, Function<ClusterId, List<String>> flags) {

  Optional<String> command(ClusterReport cluster, Finding finding, Remedy remedy) {
    if (remedy.steps().isEmpty()
        || cluster.stateOf(finding) != ClusterReport.State.OPEN
        || remedy.givenUp()) {
      return Optional.empty();
    }
    List<String> words = new ArrayList<>(List.of("hcp-reconciler"));
    Location source = finding.source();
    if (remedy.mode() == Remedy.Mode.MANIFEST) {
      words.add("fix");
      if (source == null || source.file().contains("!/") || source.file().matches("-|.?stdin.?")) {
        return Optional.of("hcp-reconciler fix PATH   # the manifest that it was created from");
      }
      words.add(source.file().startsWith("-") ? "./" + source.file() : source.file());
    } else {
      words.add("apply");
      words.addAll(flags.apply(cluster.clusterId()));
      // Files do not say what their standalone cluster is called when it is live.
      if (cluster.clusterId().isLive() || cluster.clusterId().isHosted()) {
        words.addAll(List.of("--cluster", cluster.id()));
      }
      words.addAll(remedy.flags());
      if (remedy.mode() == Remedy.Mode.REVIEW && !remedy.patches().isEmpty()) {
        words.addAll(List.of("--allow", finding.rule()));
      }
    }
    String command =
        words.stream()
            .map(word -> word.matches("--?[a-z][a-z-]*") ? word : Shell.quote(word))
            .collect(Collectors.joining(" "));
    boolean needsLogin = remedy.mode() != Remedy.Mode.MANIFEST && !cluster.clusterId().isLive();
    return Optional.of(command + (needsLogin ? "   # once logged in to the live cluster" : ""));
  }
}
