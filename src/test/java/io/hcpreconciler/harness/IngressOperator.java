package io.hcpreconciler.harness;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Stands in for the ingress operator: admits each IngressController, and keeps its Deployment and
 * status. As with the real one, a Deployment that it fails to write leaves no trace in the status.
 * It does not wait for the 30 seconds of minReadySeconds, nor for the grace before Degraded.
 */
final class IngressOperator implements StandIn {
  private static final String STRATEGY = "endpointPublishingStrategy";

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
    List<ObjectNode> all = api.list(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR);
    for (ObjectNode controller : all) {
      ObjectNode before = controller.deepCopy();
      boolean isNew =
          !controller
              .at("/status/observedGeneration")
              .equals(controller.at("/metadata/generation"));
      if (isNew || isRefused(controller)) {
        admit(controller, all);
      }
      if (!isRefused(controller)) {
        deploy(controller).ifPresent(deployment -> report(controller, deployment, isNew));
      }
      if (!controller.equals(before)) {
        api.replaceStatus(controller);
      }
    }
  }

  private static boolean isRefused(JsonNode controller) {
    return Manifests.hasCondition(controller, "Admitted", "False");
  }

  /** The domain and the type of strategy are taken once, and never change. */
  private void admit(ObjectNode controller, List<ObjectNode> all) {
    ObjectNode status = controller.withObject("/status");
    status.set("observedGeneration", controller.at("/metadata/generation"));
    status.put("availableReplicas", status.path("availableReplicas").asInt(0));
    if (!status.has("domain")) {
      String ofCluster =
          config(Kind.INGRESS_CONFIG).at("/spec/domain").asString("apps.example.com");
      status.put("domain", controller.at("/spec/domain").asString(ofCluster));
    }
    JsonNode strategy = strategy(controller);
    if (!status.has(STRATEGY) || status.get(STRATEGY).path("type").equals(strategy.path("type"))) {
      status.set(STRATEGY, strategy);
    }
    Optional<String> refusal = refusal(controller, all);
    set(
        controller,
        "Admitted",
        refusal.isEmpty(),
        refusal.isEmpty() ? "Valid" : "Invalid",
        refusal.orElse(""));
  }

  private static Optional<String> refusal(JsonNode controller, List<ObjectNode> all) {
    int buffer = controller.at("/spec/tuningOptions/headerBufferBytes").asInt(32768);
    int rewrite = controller.at("/spec/tuningOptions/headerBufferMaxRewriteBytes").asInt(8192);
    if (buffer <= rewrite) {
      return Optional.of(
          "invalid spec.httpHeaderBuffer: headerBufferBytes (%d) must be larger than headerBufferMaxRewriteBytes (%d)"
              .formatted(buffer, rewrite));
    }
    return all.stream()
        .filter(other -> !Manifests.name(other).equals(Manifests.name(controller)))
        .filter(other -> Manifests.hasCondition(other, "Admitted", "True"))
        .filter(other -> other.at("/status/domain").equals(controller.at("/status/domain")))
        .map(other -> "conflicts with: " + Manifests.name(other))
        .findFirst();
  }

  private JsonNode config(Kind kind) {
    return api.find(kind, "", "cluster").orElseGet(Manifests.JSON::createObjectNode);
  }

  private JsonNode strategy(JsonNode controller) {
    if (controller.path("spec").has(STRATEGY)) {
      return controller.path("spec").get(STRATEGY);
    }
    boolean cloud =
        Set.of("AWS", "Azure", "GCP")
            .contains(config(Kind.INFRASTRUCTURE).at("/status/platform").asString(""));
    return Manifests.JSON
        .createObjectNode()
        .put("type", cloud ? "LoadBalancerService" : "HostNetwork");
  }

  /** Empty if it could not be written. */
  private Optional<ObjectNode> deploy(JsonNode controller) {
    boolean onMasters =
        config(Kind.INGRESS_CONFIG)
            .at("/status/defaultPlacement")
            .asString("")
            .equals("ControlPlane");
    boolean single =
        config(Kind.INFRASTRUCTURE)
            .at(onMasters ? "/status/controlPlaneTopology" : "/status/infrastructureTopology")
            .asString("")
            .equals("SingleReplica");
    try {
      return new RouterDeployment(controller, onMasters, single).build().map(this::write);
    } catch (Api.Refusal e) {
      if (e.code() != 403 && e.code() != 422) {
        throw e;
      }
      return Optional.empty();
    }
  }

  private ObjectNode write(ObjectNode wanted) {
    Optional<ObjectNode> found =
        api.find(Kind.DEPLOYMENT, OpenShift.ROUTERS, Manifests.name(wanted));
    if (found.isEmpty()) {
      api.namespaces(OpenShift.ROUTERS);
      return api.create(wanted);
    }
    return Stream.of("/spec/replicas", "/spec/template/metadata/labels")
            .allMatch(field -> wanted.at(field).equals(found.get().at(field)))
        ? found.get()
        : api.replace(found.get().set("spec", wanted.get("spec")));
  }

  /** Only after a change, so that a status which a test has written stays. */
  private static void report(ObjectNode controller, JsonNode deployment, boolean isNew) {
    int available = deployment.at("/status/availableReplicas").asInt(0);
    if (isNew || controller.at("/status/availableReplicas").asInt() != available) {
      controller
          .withObject("/status")
          .put("availableReplicas", available)
          .put("selector", RouterDeployment.CONTROLLER_LABEL + "=" + Manifests.name(controller));
      boolean serves = available > 0 || deployment.at("/spec/replicas").asInt() == 0;
      set(controller, "Available", serves, serves ? "" : "IngressControllerUnavailable", "");
      sumUp(controller);
    }
  }

  /** Some routers missing would make the real one Degraded only after an hour. */
  static void sumUp(ObjectNode controller) {
    boolean degraded =
        Stream.of("Available", Canary.CONDITION)
            .anyMatch(type -> Manifests.hasCondition(controller, type, "False"));
    set(controller, "Degraded", degraded, degraded ? "DegradedConditions" : "", "");
  }

  /** A condition keeps its time for as long as it keeps its status. */
  static void set(
      ObjectNode controller, String type, boolean holds, String reason, String message) {
    ObjectNode fresh = Manifests.condition(type, holds, reason, Duration.ZERO);
    fresh.put("message", message);
    ArrayNode conditions = controller.withArray("/status/conditions");
    for (JsonNode old : conditions) {
      if (old.path("type").equals(fresh.get("type"))) {
        if (old.path("status").equals(fresh.get("status"))) {
          fresh.remove("lastTransitionTime");
        }
        ((ObjectNode) old).setAll(fresh);
        return;
      }
    }
    conditions.add(fresh);
  }
}
