package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Version;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A release that the HyperShift operator refuses.
 *
 * @param target empty for a new cluster's own
 */
record ReleaseUnsupported(Optional<Release> target) implements Rule {
  static final RuleDeclaration RULE =
      RuleDeclaration.hosted(
              "maintenance/release-unsupported",
              "The HyperShift operator does not support the release of an added or upgraded cluster")
          .needs(Input.HOSTED_CLUSTER, Input.OPERATOR_VERSIONS);

  @Override
  public RuleDeclaration declaration() {
    return RULE;
  }

  @Override
  public Stream<Verdict> check(Cluster cluster, Thresholds thresholds) {
    List<Version> supported = Version.supportedBy(cluster.all(Input.OPERATOR_VERSIONS));
    return cluster.hostedCluster().stream()
        .filter(hosted -> !Release.isUnchecked(hosted))
        .flatMap(hosted -> judge(hosted, supported).stream());
  }

  private Optional<Verdict> judge(HostedCluster hosted, List<Version> supported) {
    Optional<Version> release = target.map(Release::version).or(() -> Release.runBy(hosted));
    if (supported.isEmpty()) {
      return Optional.of(
          new Verdict.Unsure(
              "no ConfigMap hypershift/supported-versions lists the operator's releases"));
    } else if (release.isEmpty()) {
      return Optional.of(new Verdict.Unsure("its release image has no version in its tag"));
    }
    Version oldest = supported.get(0);
    Version newest = supported.get(supported.size() - 1);
    boolean tooNew = release.get().minorsAhead(newest) > 0;
    if (!tooNew && release.get().minorsAhead(oldest) >= 0) {
      return Optional.empty();
    }
    String range = oldest.minorRelease() + " to " + newest.minorRelease();
    return Optional.of(
        Problem.error(
                RULE,
                hosted.resource(),
                "Release %s is too %s for the HyperShift operator, which supports %s"
                    .formatted(release.get(), tooNew ? "new" : "old", range))
            .field(NodePool.RELEASE)
            .evidence(
                target.isEmpty()
                    ? List.of("Release image: " + NodePool.releaseImage(hosted.resource()))
                    : List.of())
            .otherwise(
                "Choose a release from "
                    + range
                    + (tooNew ? ", or upgrade the operator first" : ""),
                "Set spec.release.image in the HostedCluster and in its NodePools."));
  }
}
