package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.rules.Rule;
import io.hcpreconciler.rules.RuleDeclaration;
import io.hcpreconciler.rules.Verdict;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.stream.Stream;

/** A rule about how a hosted control plane's pods run. */
interface ControlPlaneRule extends Rule {
  Stream<? extends Verdict> judge(Cluster cluster, PodStates states);

  static RuleDeclaration declare(String id, String summary) {
    return RuleDeclaration.hosted(id, summary)
        .needs(Input.CONTROL_PLANE_PODS)
        .uses(
            Input.CONTROL_PLANE_DEPLOYMENTS,
            Input.CONTROL_PLANE_STATEFUL_SETS,
            Input.CONTROL_PLANE_EVENTS,
            Input.MANAGEMENT_NODES)
        .atRuntime()
        .quietWhenSkipped();
  }

  @Override
  default Stream<? extends Verdict> check(Cluster cluster, Thresholds thresholds) {
    return ControlPlane.isPlainlyWell(cluster)
        ? Stream.empty()
        : judge(cluster, new PodStates(cluster, thresholds));
  }

  /** A line for each pod, and for the latest warning about it. */
  static List<String> evidence(Cluster cluster, List<Replica> replicas) {
    return replicas.stream()
        .flatMap(
            replica ->
                Stream.concat(
                    Stream.of(replica.describe()),
                    cluster.latestWarning(replica.pod().resource()).stream()))
        .toList();
  }
}
