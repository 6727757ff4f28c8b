package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * How a NodePool takes its nodes through an update.
 *
 * @param surge how many new nodes join before an old one is drained
 * @param unavailable how many nodes it may be short of
 * @param drainTimeout after which a node goes, drained or not
 */
public record PoolRollout(
    boolean replaces, int surge, int unavailable, Optional<String> drainTimeout) {
  private static final String ROLLING = "/spec/management/replace/rollingUpdate/";

  /** Percentages are of {@code nodes}. */
  public static PoolRollout of(NodePool pool, int nodes) {
    Optional<String> timeout =
        Optional.of(Json.text(pool.resource().json(), "/spec/nodeDrainTimeout"))
            .filter(text -> text.matches("[^-]*[1-9].*"));
    if (pool.updatesInPlace()) {
      int unavailable =
          RollingUpdate.count(
                  pool.resource(),
                  "/spec/management/inPlace/maxUnavailable",
                  nodes,
                  RoundingMode.UP)
              .orElse(1);
      // HyperShift's own drainer has no timeout: https://github.com/openshift/hypershift/pull/1691
      return new PoolRollout(false, 0, Math.max(1, unavailable), Optional.empty());
    } else if (pool.updatesOnDelete()) {
      return new PoolRollout(true, 0, 1, timeout);
    }
    int surge =
        RollingUpdate.count(pool.resource(), ROLLING + "maxSurge", nodes, RoundingMode.UP)
            .orElse(1);
    int unavailable =
        RollingUpdate.count(pool.resource(), ROLLING + "maxUnavailable", nodes, RoundingMode.DOWN)
            .orElse(0);
    return new PoolRollout(true, surge, Math.max(surge == 0 ? 1 : 0, unavailable), timeout);
  }
}
