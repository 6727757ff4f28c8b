package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.objects.Pod;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.support.Json;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What makes more about a cluster's routers worth reading. */
final class IngressSigns {
  private static final List<String> SHOULD_HOLD =
      List.of("Available", IngressController.LOAD_BALANCER_READY, IngressController.CANARY);

  private IngressSigns() {}

  /** A {@code hypershift dump} has no IngressControllers, so their operator counts too. */
  static boolean isTroubled(Cluster cluster) {
    return Stream.concat(
                cluster.ifSeen(Input.INGRESS_CONTROLLERS).stream(),
                cluster.ifSeen(Input.CLUSTER_OPERATORS).stream()
                    .filter(each -> each.name().equals("ingress")))
            .anyMatch(each -> each.is("Degraded") || SHOULD_HOLD.stream().anyMatch(each::isNot))
        || cluster.ifSeen(Input.ROUTER_PODS).stream()
            .map(Pod::new)
            .anyMatch(pod -> !pod.isReady() && !pod.isFinished());
  }

  static boolean mayLackKonnectivity(Cluster cluster) {
    return hasFailing(cluster, "DataPlaneConnectionAvailable", "ClusterVersionSucceeding")
        || (cluster.id().isHosted() && isTroubled(cluster));
  }

  static boolean mayHaveRejectedRoute(Cluster cluster) {
    return hasFailing(
            cluster,
            "InfrastructureReady",
            "DataPlaneConnectionAvailable",
            "ClusterVersionSucceeding")
        || (cluster.isOn(Platform.KUBEVIRT) && isTroubled(cluster));
  }

  private static boolean hasFailing(Cluster cluster, String... conditions) {
    return cluster
        .hostedCluster()
        .filter(hosted -> Stream.of(conditions).anyMatch(hosted.resource()::isNot))
        .isPresent();
  }

  /**
   * That routers go on workers by default is all that the Ingress configuration could say. Their
   * Deployments show it only while the ingress operator, in the control plane, keeps them current.
   */
  static boolean showsWorkersAreTheDefault(Cluster cluster) {
    Set<String> onWorkers =
        cluster.ifSeen(Input.ROUTER_DEPLOYMENTS).stream()
            .filter(
                each ->
                    Json.strings(each.json(), "/spec/template/spec/nodeSelector")
                        .equals(IngressController.defaultSelector(Node.WORKER)))
            .map(Resource::name)
            .collect(Collectors.toSet());
    return cluster.reading(Input.CONTROL_PLANE_DEPLOYMENTS) instanceof Reading.Skipped
        && !isTroubled(cluster)
        && cluster.has(Input.INGRESS_CONTROLLERS)
        && cluster.all(Input.INGRESS_CONTROLLERS, IngressController::new).stream()
            .allMatch(
                each ->
                    each.nodeSelector().isEmpty()
                        && each.resource().isObserved()
                        && onWorkers.contains(IngressController.deploymentOf(each.name())));
  }

  /** Only a placement that somebody chose is ever patched. */
  static boolean selectsNodes(Cluster cluster) {
    return cluster.ifSeen(Input.INGRESS_CONTROLLERS).stream()
        .anyMatch(each -> new IngressController(each).nodeSelector().isPresent());
  }

  /** A router that has a node had room on it. */
  static boolean hasUnscheduledRouter(Cluster cluster) {
    return cluster.ifSeen(Input.ROUTER_PODS).stream()
        .map(Pod::new)
        .anyMatch(pod -> pod.nodeName().isEmpty() && pod.phase().equals("Pending"));
  }
}
