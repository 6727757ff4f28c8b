package io.hcpreconciler.rules;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.util.Collection;
import java.util.stream.Stream;

/** Sums up how a cluster runs. */
final class ClusterHealth {
  private ClusterHealth() {}

  /**
   * @param degraded whether a rule that bears on health has an open error
   * @param partial whether a read failed, or was left out of the run
   */
  static Health of(
      Cluster cluster,
      Collection<Problem> problems,
      boolean degraded,
      boolean partial,
      Thresholds thresholds) {
    // A waiver silences a finding, and brings nothing back up.
    if (problems.stream().anyMatch(Problem::isOutage)) {
      return Health.DOWN;
    } else if (!showsRuntime(cluster)) {
      return Health.UNKNOWN;
    } else if (degraded) {
      return Health.DEGRADED;
    } else if (partial
        || !(cluster.id().isHosted()
            || (cluster.has(Input.NODES) && cluster.has(Input.CLUSTER_OPERATORS)))) {
      // A HostedCluster's status speaks for the whole of it. No one object does so elsewhere.
      return Health.UNKNOWN;
    }
    return InstallGrace.of(cluster, thresholds).isPresent() ? Health.PROGRESSING : Health.HEALTHY;
  }

  /** A manifest has no status. */
  private static boolean showsRuntime(Cluster cluster) {
    return Stream.of(
                Input.HOSTED_CLUSTER,
                Input.CONTROL_PLANE_PODS,
                Input.NODES,
                Input.CLUSTER_OPERATORS)
            .flatMap(input -> cluster.ifSeen(input).stream())
            .anyMatch(object -> Json.has(object.json(), "/status/conditions/0"))
        || (cluster.id().isLive() && cluster.hostedCluster().isPresent());
  }
}
