package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.finding.SharedCause;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.rules.SharedCauses;
import io.hcpreconciler.snapshot.Cluster;
import java.util.Optional;
import java.util.regex.Pattern;

/** An image that a pod cannot pull, and whether its registry is to blame. */
record PullFailure(String image, String said) {
  /** Of the distribution specification's error codes, those about one image. */
  private static final Pattern ONE_IMAGE =
      Pattern.compile(
          "(?i)manifest unknown|name unknown|not found|InvalidImageName|ErrImageNeverPull");

  static Optional<PullFailure> of(Cluster cluster, Replica replica) {
    return replica.pod().containers().stream()
        .filter(Obstacle::cannotPull)
        .findFirst()
        .map(
            container ->
                new PullFailure(
                    container.image(),
                    container.reason()
                        + " "
                        + container.waitingMessage()
                        + " "
                        + cluster.latestWarning(replica.pod().resource()).orElse("")));
  }

  /** The registry's host, or the image where only that is at fault. */
  String source() {
    return ONE_IMAGE.matcher(said).find() || !image.contains("/")
        ? image
        : image.substring(0, image.indexOf('/'));
  }

  Optional<SharedCause> shared() {
    return image.isEmpty()
        ? Optional.empty()
        : SharedCauses.of(
            "registry " + source(),
            new ObjectRef(Api.MANAGEMENT, "v1", "Registry", null, source()),
            "Management nodes cannot pull " + (source().equals(image) ? "" : "from ") + source(),
            Obstacle.IMAGE.summary,
            Obstacle.IMAGE.advice);
  }
}
