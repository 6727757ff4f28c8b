package io.hcpreconciler.rules;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.PatchFiles;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.HiddenCredentials;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.support.SafeText;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Gives a live cluster whose immutable spec is wrong one manifest to re-create it from. */
final class Recreation {
  private Recreation() {}

  /** The findings, with the same manifest on each one that only a new HostedCluster cures. */
  static List<Finding> attach(Cluster cluster, List<Finding> findings) {
    Optional<HostedCluster> hosted =
        cluster.hostedCluster().filter(h -> cluster.id().isLive() && !h.isInstalled());
    Optional<Remedy.Recreate> recreate = hosted.flatMap(h -> manifest(cluster, h, findings));
    if (recreate.isEmpty()) {
      return findings;
    }
    return findings.stream()
        .map(
            f ->
                f.remedy() == null || patches(f, hosted.orElseThrow()).isEmpty()
                    ? f
                    : f.withRemedy(f.remedy().withRecreate(recreate.get())))
        .toList();
  }

  /** Has every {@code manifest} remedy applied, so that one re-creation is enough. */
  private static Optional<Remedy.Recreate> manifest(
      Cluster cluster, HostedCluster hosted, List<Finding> findings) {
    List<Step.Patch> patches = findings.stream().flatMap(f -> patches(f, hosted).stream()).toList();
    if (patches.isEmpty()) {
      return Optional.empty();
    }
    String fingerprint = PatchFiles.recreation(cluster.id());
    String file = PatchFiles.stem(cluster.id(), "recreate", fingerprint) + ".yaml";
    String cost = cost(hosted) + leftToAPerson(hosted, findings) + toPutBack(hosted);
    return Projection.apply(patches, cluster)
        .flatMap(Cluster::hostedCluster)
        .map(corrected -> new Remedy.Recreate(file, cost, corrected.asManifest()));
  }

  /** The patches of a finding's remedy that only a new HostedCluster can take. */
  private static List<Step.Patch> patches(Finding finding, HostedCluster hosted) {
    Remedy remedy = finding.remedy();
    return remedy == null || remedy.mode() != Remedy.Mode.MANIFEST
        ? List.of()
        : remedy.patches().stream()
            .filter(patch -> patch.object().equals(hosted.resource().ref()))
            .toList();
  }

  private static String cost(HostedCluster hosted) {
    String loss =
        hosted.hasEverStarted()
            ? "Re-creating destroys the cluster: its etcd data, workloads and nodes are lost, its"
                + " kubeconfigs stop working, and it is down until the new one has installed. Back"
                + " it up, or move its workloads to a new cluster."
            : "The cluster never installed, so re-creating it loses no workloads and takes one"
                + " install.";
    return loss
        + " Save its NodePools and the Secrets that it names first: deleting a HostedCluster can"
        + " take them with it.";
  }

  private static String toPutBack(HostedCluster hosted) {
    List<String> places = HiddenCredentials.placesIn(hosted.asManifest());
    return places.isEmpty()
        ? ""
        : " The manifest has "
            + SafeText.HIDDEN
            + " for each credential, so put them back in "
            + String.join(", ", places)
            + ".";
  }

  private static String leftToAPerson(HostedCluster hosted, List<Finding> findings) {
    String errors =
        findings.stream()
            .filter(f -> f.severity() == Severity.ERROR)
            // What the running cluster says of itself goes with it.
            .filter(f -> !f.rule().startsWith("health/"))
            .filter(f -> f.object().equals(hosted.resource().ref()))
            .filter(f -> f.remedy() != null && patches(f, hosted).isEmpty())
            .map(Finding::message)
            .collect(Collectors.joining("; "));
    return errors.isEmpty() ? "" : " The manifest does not cure this, so edit it: " + errors + ".";
  }
}
