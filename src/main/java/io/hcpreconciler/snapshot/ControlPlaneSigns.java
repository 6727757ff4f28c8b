package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.BackupPause;
import io.hcpreconciler.objects.Event;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.objects.Service;
import io.hcpreconciler.objects.SharedRouters;
import io.hcpreconciler.objects.Workload;
import java.util.List;
import java.util.stream.Stream;

/** What makes more of a control plane worth reading. */
final class ControlPlaneSigns {
  private ControlPlaneSigns() {}

  static boolean mayHaveFault(Cluster cluster) {
    return !(cluster.reading(Input.CONTROL_PLANE_PODS) instanceof Reading.Skipped)
        || cluster.nodePools().stream().anyMatch(NodePool::isTroubled)
        || cluster.ifSeen(Input.CONTROL_PLANE_SERVICES).stream()
            .map(Service::new)
            .anyMatch(Service::awaitsLoadBalancer);
  }

  static boolean mayUseSharedIngress(Cluster cluster) {
    return cluster.hostedCluster().filter(SharedRouters::mayUseSharedIngress).isPresent();
  }

  static boolean hasTroubledSharedIngress(Cluster cluster) {
    return cluster.ifSeen(Input.SHARED_INGRESS_DEPLOYMENTS).stream()
        .map(Workload::new)
        .anyMatch(Workload::hasNoReadyPod);
  }

  static boolean hasTroubledOperator(Cluster cluster) {
    return cluster.ifSeen(Input.OPERATOR_DEPLOYMENTS).stream()
        .map(Workload::new)
        .anyMatch(Workload::hasNoReadyPod);
  }

  static boolean lacksSandbox(Cluster cluster) {
    List<Resource> events = cluster.ifSeen(Input.CONTROL_PLANE_EVENTS);
    return cluster.ifSeen(Input.CONTROL_PLANE_PODS).stream()
        .filter(pod -> new Pod(pod).isNotStarted())
        .flatMap(pod -> Event.warnings(events, pod))
        .anyMatch(said -> said.reason().equals(Event.NO_SANDBOX));
  }

  static boolean isPausedForBackup(Cluster cluster) {
    return Stream.of(Input.HOSTED_CLUSTER, Input.NODE_POOLS)
        .flatMap(input -> cluster.ifSeen(input).stream())
        .anyMatch(each -> new BackupPause(each).isThePlugins());
  }

  static boolean mayHaveToMovePod(Cluster cluster) {
    return lacksSandbox(cluster) || hasSurgeWithoutNode(cluster) || mayBeBarred(cluster);
  }

  private static boolean hasSurgeWithoutNode(Cluster cluster) {
    List<Pod> pods = cluster.ifSeen(Input.CONTROL_PLANE_PODS).stream().map(Pod::new).toList();
    return pods.stream()
        .filter(Pod::isUnschedulable)
        .anyMatch(surge -> pods.stream().anyMatch(old -> old.isReady() && surge.supersedes(old)));
  }

  /** A pod that is unready, on a Ready node that may not take its replacement. */
  private static boolean mayBeBarred(Cluster cluster) {
    List<Pod> unready =
        cluster.ifSeen(Input.CONTROL_PLANE_PODS).stream()
            .map(Pod::new)
            .filter(
                pod -> !pod.isReady() && !pod.isFinished() && !pod.isTerminating() && !pod.isEtcd())
            .toList();
    return unready.stream()
        .anyMatch(
            pod ->
                cluster.ifSeen(Input.MANAGEMENT_NODES).stream()
                    .map(Node::new)
                    .anyMatch(
                        node ->
                            node.name().equals(pod.nodeName())
                                && node.isReady()
                                && pod.mayBeBarredFrom(node)));
  }

  /** A pod, or a KubeVirt worker's disk, may be waiting for a volume. */
  static boolean mayLackVolume(Cluster cluster) {
    return cluster.ifSeen(Input.CONTROL_PLANE_PODS).stream()
            .map(Pod::new)
            .anyMatch(Pod::isUnschedulable)
        || (cluster.isOn(Platform.KUBEVIRT)
            && cluster.nodePools().stream().anyMatch(NodePool::isTroubled));
  }

  /** Its API does not answer from outside, or new workers do not reach it. */
  static boolean mayBeCutOff(Cluster cluster) {
    return cluster.hostedCluster().filter(HostedCluster::isUnreachable).isPresent()
        || cluster.nodePools().stream().anyMatch(NodePool::awaitsIgnition);
  }

  /** A standalone cluster's operators speak for their APIs, and a guest's do not. */
  static boolean mayLackApi(Cluster cluster) {
    return cluster.id().isHosted() && NodeSigns.hasUnwellOperator(cluster);
  }
}
