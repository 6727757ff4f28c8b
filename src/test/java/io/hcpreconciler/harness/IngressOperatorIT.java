package io.hcpreconciler.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The stand-in ingress operator fails where the real one does, and says as little about it. */
@RealCluster
class IngressOperatorIT {
  @Test
  void theCanaryFailsOnceItsNodeHasNoRouter() {
    ControlPlane guest = Scenarios.guest();
    guest.canary().start(Duration.ofMillis(50), "worker-1");
    guest.canary().await(true);

    guest.canary().start(Duration.ofMillis(50), "worker-3");

    guest.canary().await(false);
    assertThat(controller("default").toString()).contains("CanaryChecksRepetitiveFailures");
    Wait.until(
        "it is Degraded", () -> Manifests.hasCondition(controller("default"), "Degraded", "True"));
  }

  @Test
  void someControllersGetNoDeployment() {
    expect("twin", "False", "{domain: default.apps.example.com}");
    expect("buffers", "False", "{tuningOptions: {headerBufferMaxRewriteBytes: 40000}}");
    expect("routes", "True", "{routeSelector: {matchExpressions: [{key: a, operator: In}]}}");
    expect("label", "True", "{nodePlacement: {nodeSelector: {matchLabels: {a: 'b, c'}}}}");
    expect(
        "taint", "True", "{nodePlacement: {tolerations: [{key: a, operator: Exists, value: b}]}}");
  }

  private static void expect(String name, String admitted, String spec) {
    ControlPlane guest = Scenarios.guest();
    ObjectNode shard = OpenShift.ingressController(name, "Private");
    Manifests.merge(shard.withObject("/spec"), Manifests.parse(spec));

    guest.create(shard);

    Wait.until(
        name + " has Admitted=" + admitted,
        () -> Manifests.hasCondition(controller(name), "Admitted", admitted));
    assertThat(controller(name).at("/status/conditions")).hasSize(1);
    assertThat(guest.find(Kind.DEPLOYMENT, OpenShift.ROUTERS, "router-" + name)).isEmpty();
  }

  private static JsonNode controller(String name) {
    return Planes.guest().get(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR, name);
  }
}
