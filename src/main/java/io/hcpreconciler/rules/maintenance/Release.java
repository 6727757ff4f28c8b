package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Version;
import java.util.Optional;

/**
 * The release that a cluster or a pool is to move to.
 *
 * @param image "" where only its version was given
 */
public record Release(Version version, String image) {
  /** From a version such as 4.18.3, or an image with one in its tag. */
  public static Optional<Release> of(String text) {
    boolean isVersion = text.matches("v?\\d{1,4}\\.\\d{1,4}(\\.\\d{1,4}(-[\\w.-]+)?)?");
    return Version.of(isVersion ? text : Version.inTag(text))
        .map(version -> new Release(version, isVersion ? "" : text));
  }

  /** The version that the control plane runs, if more than a digest names it. */
  static Optional<Version> runBy(HostedCluster hosted) {
    return Version.of(hosted.version());
  }

  boolean isMinorUpgradeOf(HostedCluster hosted) {
    return runBy(hosted).filter(now -> version.minorsAhead(now) > 0).isPresent();
  }

  boolean changes(HostedCluster hosted) {
    return image.isEmpty()
        ? !runBy(hosted).equals(Optional.of(version))
        : !image.equals(NodePool.releaseImage(hosted.resource()));
  }

  boolean changes(NodePool pool) {
    return image.isEmpty()
        ? !Version.of(pool.version()).equals(Optional.of(version))
        : !image.equals(NodePool.releaseImage(pool.resource()));
  }

  /** Whether HyperShift skips its checks of versions, for the pools too. */
  static boolean isUnchecked(HostedCluster hosted) {
    return hosted
        .resource()
        .annotations()
        .containsKey("hypershift.openshift.io/skip-release-image-validation");
  }
}
