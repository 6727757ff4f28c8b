package io.hcpreconciler.scheduling.routers;

import io.hcpreconciler.objects.Infrastructure;
import io.hcpreconciler.objects.IngressConfig;
import io.hcpreconciler.objects.IngressController;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.objects.Platform;
import io.hcpreconciler.scheduling.PodSpec;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.Json;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Works out the routers that the ingress operator makes of an IngressController's spec. The
 * Deployment may be stale, so it lends only what the spec does not decide.
 */
public final class RouterTemplate {

  private static final String NAMESPACE = Input.ROUTER_PODS.namespace();

  private final Cluster cluster;
  private final IngressController controller;
  private final Optional<JsonNode> deployment;

  RouterTemplate(RouterSite site, IngressController controller) {
    this.cluster = site.cluster();
    this.controller = controller;
    this.deployment = site.deploymentOf(controller.name());
  }

  /** Empty if only the cluster's topology could tell, and it was not seen. */
  OptionalInt replicas() {
    return Stream.of(
            controller.replicas(),
            deployment
                .map(json -> Json.integer(json, "/spec/replicas"))
                .orElse(OptionalInt.empty()),
            isSingleReplica()
                .map(single -> OptionalInt.of(single ? 1 : 2))
                .orElse(OptionalInt.empty()))
        .flatMapToInt(OptionalInt::stream)
        .findFirst();
  }

  Duration progressDeadline() {
    return Duration.ofSeconds(
        deployment
            .map(json -> Json.integer(json, "/spec/progressDeadlineSeconds").orElse(600))
            .orElse(600));
  }

  PodSpec pod() {
    Map<String, String> labels =
        new TreeMap<>(Map.of(IngressController.ROUTER_LABEL, controller.name()));
    deployment.ifPresent(
        json -> labels.putAll(Json.strings(json, "/spec/template/metadata/labels")));
    ObjectNode spec =
        deployed().at("/containers/0").isObject() ? (ObjectNode) deployed().deepCopy() : fresh();
    controller
        .nodeSelector()
        .orElseGet(this::defaultSelector)
        .forEach(spec.putObject("nodeSelector")::put);
    spec.putArray("tolerations").addAll(controller.tolerations());
    if (isOnHostNetwork()) {
      ArrayNode ports = ((ObjectNode) spec.at("/containers/0")).putArray("ports");
      controller.hostPorts().forEach(port -> ports.addObject().put("hostPort", port));
    }
    return new PodSpec(NAMESPACE, labels, spec);
  }

  private JsonNode deployed() {
    return deployment.orElseGet(Json::object).at("/spec/template/spec");
  }

  /** The pod of a controller that has no Deployment yet. */
  private ObjectNode fresh() {
    ObjectNode spec = Json.object().put("priorityClassName", "system-cluster-critical");
    ArrayNode containers = spec.putArray("containers");
    containers
        .addObject()
        .withObject("/resources/requests")
        .put("cpu", "100m")
        .put("memory", "256Mi");
    if (controller.hasLogSidecar()) {
      // It asks for as much as the router.
      containers.add(containers.get(0).deepCopy());
    }
    if (!defaultsToControlPlane()) {
      spec.withArray(
              "/affinity/nodeAffinity/requiredDuringSchedulingIgnoredDuringExecution/nodeSelectorTerms")
          .addObject()
          .putArray("matchExpressions")
          .addObject()
          .put("key", Node.REMOTE_WORKER)
          .put("operator", "NotIn")
          .putArray("values")
          .add("");
    }
    if (!isOnHostNetwork() && !isSingleReplica().orElse(false)) {
      spec.withArray("/affinity/podAntiAffinity/requiredDuringSchedulingIgnoredDuringExecution")
          .addObject()
          .put("topologyKey", Node.HOSTNAME)
          .withObject("/labelSelector/matchLabels")
          .put(IngressController.ROUTER_LABEL, controller.name());
    }
    return spec;
  }

  private boolean isOnHostNetwork() {
    if (!controller.strategy().isEmpty()) {
      return controller.strategy().equals(IngressController.HOST_NETWORK);
    }
    if (deployment.isPresent()) {
      return Json.isTrue(deployed(), "/hostNetwork");
    }
    return cluster
        .infrastructure()
        .map(Infrastructure::platformType)
        .filter(type -> !type.isEmpty() && !Platform.of(type).has(Platform.Trait.BALANCES_ROUTERS))
        .isPresent();
  }

  private Map<String, String> defaultSelector() {
    return IngressController.defaultSelector(defaultsToControlPlane() ? Node.MASTER : Node.WORKER);
  }

  private boolean defaultsToControlPlane() {
    return cluster.ifSeen(Input.INGRESS_CONFIG).stream()
        .findFirst()
        .map(config -> new IngressConfig(config).placesRoutersOnControlPlane())
        .orElseGet(
            () ->
                Json.strings(deployed(), "/nodeSelector")
                    .equals(IngressController.defaultSelector(Node.MASTER)));
  }

  private Optional<Boolean> isSingleReplica() {
    return cluster
        .infrastructure()
        .map(
            each ->
                defaultsToControlPlane()
                    ? each.hasSingleReplicaControlPlane()
                    : each.hasSingleReplicaInfrastructure())
        .or(
            () ->
                cluster.hostedCluster().map(hosted -> !hosted.hasHighlyAvailableInfrastructure()));
  }

  /** Why what the spec leaves to defaults cannot be worked out, if it cannot. */
  Optional<String> doubt() {
    if (replicas().isEmpty()) {
      return Optional.of("it has no spec.replicas, and the Infrastructure was not seen");
    }
    if (deployment.isPresent()) {
      return Optional.empty();
    }
    return cluster
        .reading(Input.INGRESS_CONFIG)
        .failure()
        .filter(failure -> controller.nodeSelector().isEmpty())
        .or(
            () ->
                cluster
                    .reading(Input.INFRASTRUCTURE)
                    .failure()
                    .filter(failure -> isSingleReplica().isEmpty()));
  }
}
