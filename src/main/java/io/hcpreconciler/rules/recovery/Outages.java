package io.hcpreconciler.rules.recovery;

import io.hcpreconciler.config.Thresholds;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Link;
import io.hcpreconciler.rules.Problem;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** What the other families need to know of a control plane's pods. */
public final class Outages {
  public static final Set<Input> INPUTS =
      Set.of(
          Input.CONTROL_PLANE_PODS,
          Input.CONTROL_PLANE_DEPLOYMENTS,
          Input.CONTROL_PLANE_STATEFUL_SETS,
          Input.CONTROL_PLANE_EVENTS,
          Input.MANAGEMENT_NODES);

  /** The rules that report a pod without a node, and say no more than that. */
  public static final List<String> STUCK = List.of(PodStuck.ID, EtcdQuorumLost.ID);

  private Outages() {}

  /**
   * A workload that has too few Ready pods to serve.
   *
   * @param state completes its name, as "has 0 of 3 pods Ready"
   * @param isCore whether it is etcd or kube-apiserver
   * @param isJudged whether it has been down for long enough to have a recovery finding
   */
  public record Outage(
      Resource subject,
      String name,
      String state,
      Optional<Instant> since,
      boolean isCore,
      boolean isJudged,
      List<String> evidence) {}

  /** Deepest first. */
  public static List<Outage> in(Cluster cluster, Thresholds thresholds) {
    if (!cluster.has(Input.CONTROL_PLANE_PODS)
        || (ControlPlane.isPlainlyWell(cluster) && ControlPlane.parked(cluster).isEmpty())) {
      return List.of();
    }
    PodStates states = new PodStates(cluster, thresholds);
    return states.plane().components().stream()
        .filter(
            component ->
                component.isScaledToZero()
                    ? component.isCore() && component.isDown()
                    : component.severity() == Severity.ERROR)
        // A workload whose status counts pods that the files lack is not down.
        .filter(
            component ->
                component.replicas().size() + component.missing() >= component.needed()
                    || component.isScaledToZero())
        .filter(
            component ->
                component.notServing().size() + component.missing()
                    > component.wanted() - component.needed())
        .sorted(
            Comparator.comparingInt(
                component ->
                    Math.floorMod(
                        Dependencies.CHAIN.indexOf(component.name()),
                        Dependencies.CHAIN.size() + 1)))
        .map(
            component ->
                new Outage(
                    component.subject(),
                    component.name(),
                    component.isScaledToZero()
                        ? "is scaled to zero"
                        : "has " + component.share(component.serving().size()) + " Ready",
                    component.downSince(),
                    component.isCore(),
                    states.isJudged(component),
                    ControlPlaneRule.evidence(cluster, component.notServing())))
        .toList();
  }

  /** Why any pod is not Ready, as a line of evidence. */
  public static String describe(Pod pod) {
    return Replica.of(pod, Map.of()).describe();
  }

  /** Claims a workload's finding if its pods that do not serve all lack a node, for this reason. */
  public static Link unscheduled(BiPredicate<Problem, Pod> reason) {
    return ControlPlaneRule.where(
        (cluster, cause, replica) ->
            replica.pod().isUnschedulable() && reason.test(cause, replica.pod()));
  }
}
