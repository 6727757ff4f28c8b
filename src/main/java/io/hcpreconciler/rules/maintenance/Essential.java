package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.objects.SharedRouters;
import io.hcpreconciler.scheduling.Occupancy;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A component without which a cluster is down.
 *
 * @param wanted how many pods it should have
 * @param needed how many of its pods must serve
 * @param loss such as "etcd quorum"
 */
record Essential(String name, List<PlacedPod> pods, int wanted, int needed, String loss) {
  private static final String ROUTERS = Input.ROUTER_PODS.namespace();

  private static final String DEFAULT_ROUTERS = IngressController.deploymentOf("default");

  /** Those of its control plane, and the routers outside it that publish it. */
  static List<Essential> ofHosted(HostedCluster hosted, Occupancy occupancy) {
    String namespace = hosted.controlPlaneNamespace();
    // A member whose pod is missing still counts towards the quorum.
    int members =
        occupancy
            .host()
            .replicas()
            .getOrDefault(namespace + "/etcd", hosted.hasHighlyAvailableControlPlane() ? 3 : 1);
    List<PlacedPod> routers = named("router", namespace, occupancy);
    return present(
        Stream.concat(
            Stream.of(
                etcd(named("etcd", namespace, occupancy), members),
                apiServers(named("kube-apiserver", namespace, occupancy), occupancy),
                anyOf("router", routers, "every router", occupancy)),
            publishing(hosted, !routers.isEmpty(), occupancy).stream()));
  }

  private static Optional<Essential> publishing(
      HostedCluster hosted, boolean hasRouter, Occupancy occupancy) {
    List<PlacedPod> shared = sharedIngress(occupancy);
    if (SharedRouters.needsSharedIngress(hosted)
        || (SharedRouters.mayUseSharedIngress(hosted) && !shared.isEmpty())) {
      return Optional.of(
          anyOf(
              SharedRouters.NAMESPACE + "/" + SharedRouters.DEPLOYMENT,
              shared,
              "its public endpoints, with every router of the shared ingress",
              occupancy));
    }
    List<String> carried = SharedRouters.carriedByManagement(hosted, hasRouter);
    return carried.isEmpty()
        ? Optional.empty()
        : Optional.of(
            anyOf(
                DEFAULT_ROUTERS,
                occupancy.in(ROUTERS).stream()
                    .filter(pod -> routerOf(pod).equals(DEFAULT_ROUTERS))
                    .toList(),
                Words.list(carried) + ", with every router of the management cluster",
                occupancy));
  }

  static List<PlacedPod> sharedIngress(Occupancy occupancy) {
    return named(SharedRouters.DEPLOYMENT, SharedRouters.NAMESPACE, occupancy);
  }

  static List<PlacedPod> named(String name, String namespace, Occupancy occupancy) {
    return occupancy.in(namespace).stream()
        .filter(pod -> pod.component().equals(name) || pod.hasLabel("app", name))
        .toList();
  }

  static List<Essential> ofManagement(Occupancy occupancy) {
    BiFunction<String, String, List<PlacedPod>> labelled =
        (namespace, app) ->
            occupancy.in(namespace).stream().filter(pod -> pod.hasLabel("app", app)).toList();
    Stream<Essential> routers =
        occupancy.in(ROUTERS).stream()
            .filter(pod -> routerOf(pod).startsWith("router-"))
            .collect(Collectors.groupingBy(Essential::routerOf, TreeMap::new, Collectors.toList()))
            .entrySet()
            .stream()
            .map(
                each ->
                    anyOf(
                        each.getKey(),
                        each.getValue(),
                        "every router of " + each.getKey(),
                        occupancy));
    return present(
        Stream.concat(
            Stream.of(
                etcd(labelled.apply("openshift-etcd", "etcd"), 0),
                apiServers(
                    labelled.apply("openshift-kube-apiserver", "openshift-kube-apiserver"),
                    occupancy)),
            routers));
  }

  private static String routerOf(PlacedPod pod) {
    String controller = pod.labels().get(IngressController.ROUTER_LABEL);
    return controller == null ? pod.component() : IngressController.deploymentOf(controller);
  }

  private static Essential etcd(List<PlacedPod> pods, int members) {
    int wanted = Math.max(members, pods.size());
    return new Essential("etcd", pods, wanted, wanted / 2 + 1, "etcd quorum");
  }

  private static Essential apiServers(List<PlacedPod> pods, Occupancy occupancy) {
    return anyOf("kube-apiserver", pods, "every API server", occupancy);
  }

  private static Essential anyOf(
      String name, List<PlacedPod> pods, String loss, Occupancy occupancy) {
    return new Essential(name, pods, occupancy.host().wanted(pods), 1, loss);
  }

  private static List<Essential> present(Stream<Essential> all) {
    return all.filter(each -> !each.pods.isEmpty()).toList();
  }

  /** A budget counts a pod that keeps crashing whenever it is Ready. This does not. */
  List<PlacedPod> serving(Occupancy occupancy) {
    return pods.stream()
        .filter(pod -> occupancy.isServing(pod) && !occupancy.host().keepsCrashing(pod))
        .toList();
  }
}
