package io.hcpreconciler.harness;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Stands in for the ingress operator: keeps each IngressController's Deployment and status. */
final class IngressOperator implements StandIn {
  private static final String PREFIX = "ingresscontroller.operator.openshift.io/";
  private static final String CONTROLLER_LABEL = PREFIX + "deployment-ingresscontroller";
  private static final String HASH_LABEL = PREFIX + "hash";

  private final Api api;

  IngressOperator(Api api) {
    this.api = api;
  }

  @Override
  public List<Kind> watches() {
    return List.of(Kind.INGRESS_CONTROLLER, Kind.DEPLOYMENT);
  }

  @Override
  public void sync(String namespace) {
    if (!namespace.equals(OpenShift.INGRESS_OPERATOR) && !namespace.equals(OpenShift.ROUTERS)) {
      return;
    }
    for (ObjectNode controller : api.list(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR)) {
      JsonNode infrastructure = configStatus(Kind.INFRASTRUCTURE);
      JsonNode strategy = strategy(controller, infrastructure);
      ObjectNode wanted = deployment(controller, strategy, infrastructure);
      Optional<ObjectNode> found =
          api.find(Kind.DEPLOYMENT, OpenShift.ROUTERS, Manifests.name(wanted));
      if (found.isEmpty()) {
        api.namespaces(OpenShift.ROUTERS);
        api.create(wanted);
      } else if (Stream.of("/spec/replicas", "/spec/template/metadata/labels")
          .allMatch(field -> wanted.at(field).equals(found.get().at(field)))) {
        report(controller, strategy, found.get());
      } else {
        api.replace(found.get().set("spec", wanted.get("spec")));
      }
    }
  }

  private JsonNode configStatus(Kind kind) {
    return api.find(kind, "", "cluster").orElseGet(Manifests.JSON::createObjectNode).path("status");
  }

  private static JsonNode strategy(JsonNode controller, JsonNode infrastructure) {
    if (controller.path("spec").has("endpointPublishingStrategy")) {
      return controller.at("/spec/endpointPublishingStrategy");
    }
    boolean cloud =
        Set.of("AWS", "Azure", "GCP").contains(infrastructure.path("platform").asString(""));
    return Manifests.JSON
        .createObjectNode()
        .put("type", cloud ? "LoadBalancerService" : "HostNetwork");
  }

  private ObjectNode deployment(JsonNode controller, JsonNode strategy, JsonNode infrastructure) {
    String name = Manifests.name(controller);
    boolean onMasters =
        configStatus(Kind.INGRESS_CONFIG)
            .path("defaultPlacement")
            .asString("")
            .equals("ControlPlane");
    boolean single =
        infrastructure
            .path(onMasters ? "controlPlaneTopology" : "infrastructureTopology")
            .asString("")
            .equals("SingleReplica");
    boolean hostNetwork = strategy.path("type").asString("").equals("HostNetwork");
    int replicas = controller.at("/spec/replicas").asInt(single ? 1 : 2);

    ObjectNode deployment =
        Manifests.object(
            Kind.DEPLOYMENT, OpenShift.ROUTERS, "router-" + name, Io.resource("router.yaml"));
    deployment.withObject("/metadata/labels").put(PREFIX + "owning-ingresscontroller", name);
    deployment
        .withObject("/spec")
        .put("replicas", replicas)
        .withObject("/selector/matchLabels")
        .put(CONTROLLER_LABEL, name);
    ObjectNode pod = deployment.withObject("/spec/template/spec").put("hostNetwork", hostNetwork);
    place(pod, controller.at("/spec/nodePlacement"), onMasters ? "master" : "worker");
    if (hostNetwork) {
      for (JsonNode port : pod.at("/containers/0/ports")) {
        String field = port.get("name").asString().replace("metrics", "stats") + "Port";
        int number =
            strategy.path("hostNetwork").path(field).asInt(port.get("containerPort").asInt());
        ((ObjectNode) port).put("containerPort", number).put("hostPort", number);
      }
    }
    ObjectNode labels =
        deployment
            .withObject("/spec/template/metadata/labels")
            .put(CONTROLLER_LABEL, name)
            .put(HASH_LABEL, Integer.toHexString(pod.toString().hashCode()));
    if (!hostNetwork && !single) {
      deployment
          .withObject("/spec/strategy/rollingUpdate")
          .put("maxSurge", "25%")
          .put("maxUnavailable", replicas < 4 ? "50%" : "25%");
      ArrayNode sameRollout =
          pod.withArray("/affinity/podAntiAffinity/requiredDuringSchedulingIgnoredDuringExecution")
              .addObject()
              .put("topologyKey", OpenShift.HOSTNAME)
              .withArray("/labelSelector/matchExpressions");
      labels.forEachEntry(
          (key, value) ->
              sameRollout
                  .addObject()
                  .put("key", key)
                  .put("operator", "In")
                  .putArray("values")
                  .add(value));
    }
    return deployment;
  }

  /** A selector replaces the default wholly, even an empty one. */
  private static void place(ObjectNode pod, JsonNode placement, String defaultRole) {
    ObjectNode selector = pod.putObject("nodeSelector");
    if (placement.has("nodeSelector")) {
      Manifests.merge(selector, placement.at("/nodeSelector/matchLabels"));
      for (JsonNode expression : placement.at("/nodeSelector/matchExpressions")) {
        if (expression.path("operator").asString("").equals("In")
            && expression.path("values").size() == 1) {
          selector.set(expression.path("key").asString(""), expression.at("/values/0"));
        }
      }
    } else {
      selector.put("kubernetes.io/os", "linux").put("node-role.kubernetes.io/" + defaultRole, "");
    }
    if (placement.has("tolerations")) {
      pod.set("tolerations", placement.get("tolerations"));
    }
  }

  private void report(ObjectNode controller, JsonNode strategy, JsonNode deployment) {
    int available = deployment.at("/status/availableReplicas").asInt(0);
    int generation = controller.at("/metadata/generation").asInt();
    if (controller.at("/status/availableReplicas").asInt(-1) == available
        && controller.at("/status/observedGeneration").asInt(-1) == generation) {
      return;
    }
    boolean degraded = available < deployment.at("/spec/replicas").asInt();
    ObjectNode status =
        controller
            .putObject("status")
            .put("availableReplicas", available)
            .put("observedGeneration", generation)
            .put("domain", controller.at("/spec/domain").asString("apps.example.com"))
            .put("selector", CONTROLLER_LABEL + "=" + Manifests.name(controller))
            .set("endpointPublishingStrategy", strategy);
    status
        .putArray("conditions")
        .add(
            Manifests.condition(
                "Available",
                available > 0,
                available > 0 ? "" : "IngressControllerUnavailable",
                Duration.ZERO))
        .add(
            Manifests.condition(
                "Degraded", degraded, degraded ? "DegradedConditions" : "", Duration.ZERO));
    api.replaceStatus(controller);
  }
}
