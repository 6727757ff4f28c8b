package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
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
      int unavailable = count(pool, "/spec/management/inPlace/maxUnavailable", nodes, 99).orElse(1);
      // HyperShift's own drainer has no timeout: https://github.com/openshift/hypershift/pull/1691
      return new PoolRollout(false, 0, Math.max(1, unavailable), Optional.empty());
    } else if (pool.updatesOnDelete()) {
      return new PoolRollout(true, 0, 1, timeout);
    }
    int surge = count(pool, ROLLING + "maxSurge", nodes, 99).orElse(1);
    int unavailable = count(pool, ROLLING + "maxUnavailable", nodes, 0).orElse(0);
    return new PoolRollout(true, surge, Math.max(surge == 0 ? 1 : 0, unavailable), timeout);
  }

  /** A number, or a percentage that {@code rounding} hundredths round up. */
  private static Optional<Integer> count(NodePool pool, String field, int of, int rounding) {
    String text = Json.text(pool.resource().json(), field);
    if (text.matches("\\d{1,4}%")) {
      return Optional.of((Integer.parseInt(text.replace("%", "")) * of + rounding) / 100);
    }
    return text.matches("\\d{1,9}") ? Optional.of(Integer.parseInt(text)) : Optional.empty();
  }
}
