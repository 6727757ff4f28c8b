package io.hcpreconciler.report.format;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Report;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Authored;
import io.hcpreconciler.report.JsonReport;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Location;
import io.hcpreconciler.support.SafeText;
import io.hcpreconciler.support.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The command that carries a remedy out, ready to paste.
 *
 * @param out the folder of the report; null if none is written
 * @param fleet the flags that reach the same cluster, with the same state
 * @param policy the flags that give the same policy
 * @param lacksLogin whether the database's login is left out of them
 * @param namesHub whether a cluster is named with its hub, even if the report has only one
 */
public record NextStep(
    @Nullable Path out,
    Function<ClusterId, List<String>> fleet,
    List<String> policy,
    boolean lacksLogin,
    boolean namesHub) {
  public NextStep(
      @Nullable Path out,
      Function<ClusterId, List<String>> fleet,
      List<String> policy,
      boolean lacksLogin) {
    this(out, fleet, policy, lacksLogin, false);
  }

  /** The report with each remedy's command, in place of any that it had. Every format shows it. */
  public Report addTo(Report report) {
    boolean severalHubs = report.hubNames().size() > 1;
    return report.withClusters(
        report.clusters().stream().map(each -> addTo(each, severalHubs)).toList());
  }

  public ClusterReport addTo(ClusterReport cluster) {
    return addTo(cluster, false);
  }

  private ClusterReport addTo(ClusterReport cluster, boolean severalHubs) {
    return cluster.withFindings(
        cluster.findings().stream().map(each -> addTo(cluster, each, severalHubs)).toList());
  }

  private Finding addTo(ClusterReport cluster, Finding finding, boolean severalHubs) {
    Remedy remedy = finding.remedy();
    return remedy == null
        ? finding
        : finding.withRemedy(
            remedy.withCommand(
                command(cluster, finding, remedy, severalHubs)
                    .map(SafeText::withoutCredentials)
                    .orElse(null)));
  }

  /** A file of the output folder. */
  String path(String file) {
    return out == null ? file : out.resolve(file).toString();
  }

  private Optional<String> command(
      ClusterReport cluster, Finding finding, Remedy remedy, boolean severalHubs) {
    if (remedy.steps().isEmpty()
        || cluster.stateOf(finding) != ClusterReport.State.OPEN
        || remedy.givenUp()) {
      return Optional.empty();
    }
    List<String> words = new ArrayList<>(List.of("hcp-reconciler"));
    List<String> remarks = new ArrayList<>();
    Location source = finding.source();
    String name = namesHub || severalHubs ? cluster.ref().display() : cluster.id();
    if (belongsInItsSource(cluster, remedy)) {
      words.addAll(
          List.of("fix", "--report", out == null ? "REPORT" : path(JsonReport.FILE), "PATH"));
      words.addAll(List.of("--cluster", name, "--rule", finding.rule()));
      remarks.add("PATH is a checkout of the repository");
      if (out == null) {
        remarks.add("REPORT is the report.json of a plan");
      }
    } else if (remedy.mode() == Remedy.Mode.MANIFEST) {
      words.add("fix");
      words.addAll(policy);
      if (source == null || source.file().contains("!/") || source.file().matches("-|.?stdin.?")) {
        return Optional.of(Shell.join(words) + " PATH   # the manifest that it was created from");
      }
      words.add(source.file().startsWith("-") ? "./" + source.file() : source.file());
    } else {
      words.add("apply");
      words.addAll(fleet.apply(cluster.clusterId()));
      // A merged report or a snapshot has no flags to repeat, and a hub is most often named by its
      // context.
      if (severalHubs && cluster.hub() != null && !words.contains("--context")) {
        words.addAll(List.of("--context", cluster.hub()));
      }
      words.addAll(policy);
      if (!cluster.clusterId().isLive()) {
        remarks.add("once logged in to the live cluster");
      }
      if (lacksLogin) {
        remarks.add("with the password and the other parameters put back in --state");
      }
      // Files do not say what their standalone cluster is called when it is live.
      if (cluster.clusterId().isLive() || cluster.clusterId().isHosted()) {
        words.addAll(List.of("--cluster", name));
      }
      words.addAll(remedy.flags());
      if (isOwned(remedy)) {
        words.add("--ignore-gitops");
        remarks.add("the owner's source does not hold these fields");
      }
      if (remedy.needsAllow()) {
        words.addAll(List.of("--allow", finding.allowName()));
      }
    }
    return Optional.of(
        Shell.join(words) + (remarks.isEmpty() ? "" : "   # " + String.join(", and ", remarks)));
  }

  private static boolean isOwned(Remedy remedy) {
    return remedy.patches().stream().anyMatch(step -> step.owner() != null);
  }

  /** A backup's pause was never there, and a manifest that no server has stored is the source. */
  private static boolean belongsInItsSource(ClusterReport cluster, Remedy remedy) {
    List<Step.Patch> patches = remedy.patches();
    return patches.size() == remedy.steps().size()
        && isOwned(remedy)
        && remedy.cure() != CureName.RESUME
        && patches.stream().allMatch(step -> Authored.covers(step.object(), step.patch()))
        && (remedy.mode() != Remedy.Mode.MANIFEST || cluster.uid() != null);
  }
}
