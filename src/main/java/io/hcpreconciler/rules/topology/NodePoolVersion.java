package io.hcpreconciler.rules.topology;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kubectl;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Version;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** A NodePool whose release is ahead of its control plane, or too far behind it. */
final class NodePoolVersion implements NodePoolRule {
  private static final RuleDeclaration RULE =
      NodePoolRule.declare(
          "topology/nodepool-version",
          "A NodePool's release is newer than its cluster's, or more than three minor versions older");

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Optional<Verdict> judge(
      NodePool pool, HostedCluster hosted, Cluster cluster, Thresholds thresholds) {
    if (pool.hasReleaseOf(hosted)) {
      return Optional.empty();
    }
    Optional<Version> own = Version.of(pool.version());
    // When both are upgraded in one commit, the cluster's status lags behind its spec.
    Optional<Version> plane =
        Stream.of(hosted.version(), Version.inTag(NodePool.releaseImage(hosted.resource())))
            .flatMap(text -> Version.of(text).stream())
            .max(Comparator.naturalOrder());
    if (own.isEmpty() || plane.isEmpty()) {
      return Optional.of(
          new Verdict.Unsure(
              "NodePool " + pool.name() + " or its cluster names its release without a version"));
    }
    return compare(pool, own.get(), plane.get());
  }

  private static Optional<Verdict> compare(NodePool pool, Version own, Version plane) {
    if (own.compareTo(plane) > 0) {
      Severity severity =
          Version.BY_MINOR.compare(own, plane) > 0 ? Severity.ERROR : Severity.WARNING;
      return Optional.of(
          problem(pool, severity, own, "newer than", plane, "Or upgrade the HostedCluster first."));
    }
    if (own.major() != plane.major()) {
      return Optional.of(
          new Verdict.Unsure(
              "NodePool "
                  + pool.name()
                  + " is on an older major version, and the skew allowed across one is not known"));
    }
    return plane.minor() - own.minor() > NodePool.MOST_MINORS_BEHIND
        ? Optional.of(
            problem(
                pool,
                Severity.ERROR,
                own,
                "more than three minor versions behind",
                plane,
                "Its nodes are drained and updated one after another."))
        : Optional.empty();
  }

  private static Problem problem(
      NodePool pool, Severity severity, Version own, String relation, Version plane, String note) {
    return Problem.of(
            RULE,
            severity,
            pool.resource(),
            "NodePool %s is on %s, %s its cluster's %s"
                .formatted(pool.name(), own, relation, plane))
        .field(NodePool.RELEASE)
        .evidence("Release image: " + NodePool.releaseImage(pool.resource()))
        .otherwise(
            "Bring the NodePool to a release that its cluster supports",
            "Set spec.release.image to a release from %d.%d up to %s: %s"
                .formatted(
                    plane.major(),
                    Math.max(0, plane.minor() - NodePool.MOST_MINORS_BEHIND),
                    plane,
                    Kubectl.command("edit", pool.resource())),
            note);
  }
}
