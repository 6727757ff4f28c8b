package io.hcpreconciler.scheduling.routers;

import com.google.common.base.Suppliers;
import io.hcpreconciler.evidence.IngressAdmission;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.scheduling.PodSpec;
import io.hcpreconciler.scheduling.Resident;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What all the routers of one snapshot are placed among. It is worked out once, when first asked
 * for, so that a cluster with hundreds of controllers costs little more for each than one with two.
 */
final class RouterSite {
  private final Cluster cluster;
  private final Supplier<List<Node>> nodes;
  private final Supplier<Map<String, Resource>> deployments;
  private final Supplier<Map<String, List<Resource>>> routerPods;
  private final Supplier<List<Resident>> residents;
  private final Supplier<IngressAdmission> admission;
  private final Supplier<List<Routers>> all = Suppliers.memoize(this::findAll);

  RouterSite(Cluster cluster) {
    this(cluster, Suppliers.memoize(() -> residentsOf(cluster)));
  }

  private RouterSite(Cluster cluster, Supplier<List<Resident>> residents) {
    this.cluster = cluster;
    this.residents = residents;
    admission = Suppliers.memoize(() -> new IngressAdmission(cluster));
    nodes = Suppliers.memoize(() -> cluster.ifSeen(Input.NODES).stream().map(Node::new).toList());
    deployments =
        Suppliers.memoize(
            () ->
                cluster.ifSeen(Input.ROUTER_DEPLOYMENTS).stream()
                    .collect(
                        Collectors.toMap(Resource::name, each -> each, (first, second) -> first)));
    routerPods =
        Suppliers.memoize(
            () ->
                cluster.ifSeen(Input.ROUTER_PODS).stream()
                    .filter(each -> !each.isBeingDeleted())
                    .collect(Collectors.groupingBy(each -> controllerOf(PodSpec.of(each)))));
  }

  /** Another snapshot, such as a patched one, which mostly has the same pods. */
  RouterSite on(Cluster other) {
    return Stream.of(Input.ROUTER_PODS, Input.PODS)
            .allMatch(input -> other.reading(input).equals(cluster.reading(input)))
        ? new RouterSite(other, residents)
        : new RouterSite(other);
  }

  Cluster cluster() {
    return cluster;
  }

  List<Node> nodes() {
    return nodes.get();
  }

  List<Routers> all() {
    return all.get();
  }

  Optional<JsonNode> deploymentOf(String controller) {
    return Optional.ofNullable(deployments.get().get(IngressController.deploymentOf(controller)))
        .map(Resource::json);
  }

  Optional<String> refusalOf(IngressController controller) {
    return admission.get().refusalOf(controller);
  }

  List<Resource> podsOf(String controller) {
    return routerPods.get().getOrDefault(controller, List.of());
  }

  /** Every pod that is known, but for the routers of these controllers. */
  List<Resident> residentsBut(Set<String> controllers) {
    return residents.get().stream()
        .filter(each -> !controllers.contains(controllerOf(each.pod())))
        .toList();
  }

  private List<Routers> findAll() {
    return cluster.ifSeen(Input.INGRESS_CONTROLLERS).stream()
        .filter(resource -> !resource.isBeingDeleted())
        .map(IngressController::new)
        .filter(controller -> controller.selectorFlaws().isEmpty())
        .filter(controller -> refusalOf(controller).filter(IngressAdmission::isOfDomain).isEmpty())
        .map(controller -> new Routers(this, controller))
        .filter(routers -> routers.replicas() > 0)
        .toList();
  }

  /** {@link Input#PODS} may repeat the routers. */
  private static List<Resident> residentsOf(Cluster cluster) {
    Map<ObjectRef, Resource> known = new LinkedHashMap<>();
    Stream.of(Input.ROUTER_PODS, Input.PODS)
        .flatMap(input -> cluster.ifSeen(input).stream())
        .forEach(each -> known.putIfAbsent(each.ref(), each));
    return Resident.among(List.copyOf(known.values()));
  }

  /** "" for a pod that is no router. */
  private static String controllerOf(PodSpec pod) {
    return pod.namespace().equals(Input.ROUTER_PODS.namespace())
        ? pod.labels().getOrDefault(IngressController.ROUTER_LABEL, "")
        : "";
  }
}
