package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.PlacedPod;
import io.hcpreconciler.scheduling.Occupancy;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A component without which a cluster is down.
 *
 * @param needed how many of its pods must serve
 * @param loss such as "etcd quorum"
 */
record Essential(String name, List<PlacedPod> pods, int needed, String loss) {
  private static final String ROUTERS = Input.ROUTER_PODS.namespace();

  static List<Essential> ofHosted(HostedCluster hosted, Occupancy occupancy) {
    String namespace = hosted.controlPlaneNamespace();
    Function<String, List<PlacedPod>> named =
        name ->
            occupancy.in(namespace).stream()
                .filter(pod -> pod.component().equals(name) || pod.hasLabel("app", name))
                .toList();
    // A member whose pod is missing still counts towards the quorum.
    int members =
        occupancy
            .host()
            .replicas()
            .getOrDefault(namespace + "/etcd", hosted.hasHighlyAvailableControlPlane() ? 3 : 1);
    return present(
        Stream.of(
            etcd(named.apply("etcd"), members),
            apiServers(named.apply("kube-apiserver")),
            new Essential("router", named.apply("router"), 1, "every router")));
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
                    new Essential(
                        each.getKey(), each.getValue(), 1, "every router of " + each.getKey()));
    return present(
        Stream.concat(
            Stream.of(
                etcd(labelled.apply("openshift-etcd", "etcd"), 0),
                apiServers(labelled.apply("openshift-kube-apiserver", "openshift-kube-apiserver"))),
            routers));
  }

  private static String routerOf(PlacedPod pod) {
    String controller = pod.labels().get(IngressController.ROUTER_LABEL);
    return controller == null ? pod.component() : IngressController.deploymentOf(controller);
  }

  private static Essential etcd(List<PlacedPod> pods, int members) {
    return new Essential("etcd", pods, Math.max(members, pods.size()) / 2 + 1, "etcd quorum");
  }

  private static Essential apiServers(List<PlacedPod> pods) {
    return new Essential("kube-apiserver", pods, 1, "every API server");
  }

  private static List<Essential> present(Stream<Essential> all) {
    return all.filter(each -> !each.pods.isEmpty()).toList();
  }

  List<PlacedPod> serving(Occupancy occupancy) {
    return pods.stream().filter(occupancy::isServing).toList();
  }
}
