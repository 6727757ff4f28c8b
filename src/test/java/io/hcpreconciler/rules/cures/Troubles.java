package io.hcpreconciler.rules.cures;

import static io.hcpreconciler.rules.TestCluster.conditions;

import io.hcpreconciler.objects.Event;
import io.hcpreconciler.objects.Log;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.rules.recovery.Plane;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.List;
import java.util.stream.Stream;

/** A small cluster for each named cure, which a test can then spoil. */
public final class Troubles {
  public static final String BY_THE_PLUGIN =
      "{metadata: {annotations: {oadp.openshift.io/paused-by: hypershift-oadp-plugin, oadp.openshift.io/paused-at: '2026-01-01T00:00:00Z'}}, spec: {pausedUntil: 'true'}}";
  public static final String INACTIVE = conditions(3000, "ReconciliationActive False Paused");
  public static final String QUOTA = "error launching instance: VcpuLimitExceeded";
  public static final String OLD_LOOPBACK =
      "Get \"https://localhost:8443/apis/a\": x509: certificate has expired or is not yet valid: current time 2026-01-05T02:58:00Z is after 2026-01-04T00:00:00Z";

  private Troubles() {}

  /** The cluster and its pool {@code a}, by a backup that has ended. */
  public static TestCluster paused() {
    return TestCluster.hosted()
        .edit(Input.HOSTED_CLUSTER, "demo", BY_THE_PLUGIN, INACTIVE)
        .pool("a", BY_THE_PLUGIN, INACTIVE)
        .none(Input.BACKUPS, Input.RESTORES);
  }

  /** Keeps a workload's pods apart, as HyperShift does. */
  public static Plane apart(Plane plane, String workload) {
    return plane.edit(
        workload,
        "spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: %s}}}]}}}"
            .formatted(workload));
  }

  /**
   * The workload {@code ovn} has that many old pods, on as many nodes, and a new one without a
   * node.
   */
  public static Plane surging(int replicas) {
    String surge = "ovn-" + replicas;
    Plane plane = new Plane().add("ovn", replicas + 1);
    return apart(plane, "ovn")
        .editWorkload(
            "ovn", "{spec: {replicas: %d}, status: {updatedReplicas: 1}}".formatted(replicas))
        .unschedulable(surge, 30, "3 node(s) did not match pod anti-affinity rules")
        .edit(
            surge,
            "metadata: {creationTimestamp: '%s', labels: {app: ovn, pod-template-hash: new}, ownerReferences: [{kind: ReplicaSet, name: ovn-new, controller: true}]}"
                .formatted(Snapshots.minutesAgo(30)));
  }

  /** With nodes that have their labels and room. */
  public static TestCluster on(Plane plane) {
    TestCluster cluster = TestCluster.of(plane.cluster()).none(Input.MANAGEMENT_PODS);
    for (Resource node : cluster.cluster().all(Input.MANAGEMENT_NODES)) {
      cluster.edit(
          Input.MANAGEMENT_NODES,
          node.name(),
          "{metadata: {labels: {kubernetes.io/hostname: %s, topology.kubernetes.io/zone: %<s}}, status: {allocatable: {cpu: '4', memory: 16Gi, pods: '250'}}}"
              .formatted(node.name()));
    }
    return cluster;
  }

  /** These pods have had no sandbox for half an hour. */
  public static TestCluster withoutSandbox(Plane plane, String... pods) {
    Stream.of(pods).forEach(pod -> plane.hold(pod, 30, Plane.waiting("PodInitializing")));
    TestCluster cluster =
        on(plane).none(Input.MANAGEMENT_SANDBOX_EVENTS, Input.MANAGEMENT_HOSTED_CLUSTERS);
    Stream.of(pods)
        .forEach(
            pod ->
                cluster.warning(
                    Input.CONTROL_PLANE_EVENTS, "Pod", pod, Event.NO_SANDBOX, "timed out"));
    return cluster;
  }

  /** The first pod of a workload logs this line again and again. */
  public static TestCluster logging(
      TestCluster cluster, String workload, String container, String line) {
    Cluster built = cluster.cluster();
    Pod pod =
        built.all(Input.CONTROL_PLANE_PODS, Pod::new).stream()
            .filter(each -> each.component().equals(workload))
            .findFirst()
            .orElseThrow();
    String text = (Snapshots.minutesAgo(1) + " " + line + "\n").repeat(3);
    return TestCluster.of(
        built.withLogs(List.of(Log.of(new Log.Ref(pod, container, false, ""), text))));
  }
}
