package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Crds;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Scenarios;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Traffic that does not arrive, on real API servers with the shortcut on, and from their snapshot.
 */
@RealCluster
class IngressIT {
  private static final Kind ROUTE = new Kind("route.openshift.io/v1", "Route");
  private static final Kind DNS_RECORD = new Kind("ingress.operator.openshift.io/v1", "DNSRecord");
  private static final Kind DAEMON_SET = new Kind("apps/v1", "DaemonSet");

  @Test
  void eachFaultIsFoundLiveAndFromASnapshot() {
    ControlPlane management = Scenarios.management();
    ControlPlane guest = Scenarios.guest(Planes.secondGuest(), "worker-1", "worker-2", "worker-3");
    Crds.install(management, ROUTE);
    Crds.install(guest, DNS_RECORD);
    Hosted healthy = Scenarios.healthy("clusters", "well");
    Hosted broken = new Hosted("clusters", "shop").guest(guest).install();

    fail(management, "LoadBalancerReady");
    management.create(
        Manifests.object(
            Kind.SERVICE,
            OpenShift.ROUTERS,
            "router-default",
            "spec: {type: LoadBalancer, ports: [{port: 443}]}"));
    management.create(
        Manifests.object(
            Kind.EVENT,
            OpenShift.ROUTERS,
            "refused",
            "{type: Warning, reason: AllocationFailed, message: the pool is empty, involvedObject: {kind: Service, namespace: openshift-ingress, name: router-default}}"));
    fail(guest, "DNSReady");
    guest.patchStatus(
        guest.create(Manifests.object(DNS_RECORD, OpenShift.INGRESS_OPERATOR, "default-wildcard")),
        "{zones: [{conditions: [{type: Published, status: 'False', message: the zone is gone}]}]}");
    guest.create(
        Manifests.object(
            DAEMON_SET,
            "kube-system",
            "konnectivity-agent",
            "spec: {selector: {matchLabels: {app: agent}}, template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: agent, image: registry.invalid/agent}]}}}"));
    management.patchStatus(
        management.create(
            Manifests.object(
                ROUTE, broken.controlPlaneNamespace(), "oauth", "spec: {host: oauth.example.com}")),
        Manifests.parse(Routing.answered("default False HostAlreadyClaimed taken")).get("status"));
    ObjectNode cluster = management.get(Kind.HOSTED_CLUSTER, "clusters", "shop");
    cluster
        .withArray("/status/conditions")
        .add(
            Manifests.condition(
                "ClusterVersionSucceeding", false, "ClusterOperatorDegraded", OpenShift.LONG_AGO));
    management.replaceStatus(cluster);
    InProcess cli = InProcess.against(management.kubeconfig());
    String folder = cli.folder().resolve("saved").toString();
    long mark = management.auditMark();

    List<String> live = causes(cli.plan().expectExit(0).json());

    assertThat(live)
        .containsExactlyInAnyOrder(
            "management: The load balancer of the routers has no address: AllocationFailed: the pool is empty",
            "clusters/shop: The DNS record for *.default.apps.example.com is not published: the zone is gone",
            "clusters/shop: No konnectivity agent runs on the nodes",
            "clusters/shop: The management cluster's router rejects the Route oauth: an older Route has oauth.example.com");
    assertThat(management.audit(mark))
        .filteredOn(entry -> entry.namespace().equals(healthy.controlPlaneNamespace()))
        .extracting(AuditEntry::resource)
        .containsExactlyInAnyOrder("pods", "deployments", "statefulsets", "services");
    cli.run("snapshot", folder).expectExit(0);
    assertThat(causes(cli.plan("--from", folder).expectExit(0).json())).isEqualTo(live);
  }

  @Test
  void aSpecThatTheOperatorDoesNotCarryOverIsAWarningAndThenAnError() {
    ControlPlane plane = Scenarios.guest(Planes.standalone(), "worker-1", "worker-2", "worker-3");
    plane.pauseStandIns();
    JsonNode patched =
        plane.patch(
            plane.get(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR, "default"),
            "spec: {replicas: 3}");
    Instant written =
        patched.findValuesAsString("time").stream()
            .map(Instant::parse)
            .max(Instant::compareTo)
            .orElseThrow();
    InProcess cli = InProcess.against(plane.kubeconfig());
    String folder = cli.folder().resolve("saved").toString();

    assertThat(causes(cli.plan().json())).singleElement().asString().endsWith("2 replicas, not 3");
    cli.run("snapshot", folder).expectExit(0);
    Map.of(119, "warning", 120, "error")
        .forEach(
            (seconds, severity) ->
                assertThat(
                        cli.plan("--from", folder, "--now", written.plusSeconds(seconds).toString())
                            .json()
                            .at("/clusters/0/findings/0/severity")
                            .asString())
                    .isEqualTo(severity));
  }

  private static void fail(ControlPlane plane, String condition) {
    ObjectNode controller =
        plane.get(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR, "default");
    controller
        .withObject("/status")
        .putArray("conditions")
        .add(Manifests.condition(condition, false, "Pending", OpenShift.LONG_AGO))
        .add(Manifests.condition("Degraded", true, "DegradedConditions", OpenShift.LONG_AGO));
    plane.replaceStatus(controller);
  }

  private static List<String> causes(JsonNode report) {
    return report
        .path("clusters")
        .valueStream()
        .flatMap(
            cluster ->
                cluster
                    .path("findings")
                    .valueStream()
                    .filter(
                        finding ->
                            finding.path("rule").asString().startsWith("publishing/")
                                && !finding.has("causedBy"))
                    .map(
                        finding ->
                            cluster.path("id").asString()
                                + ": "
                                + finding.path("message").asString()))
        .toList();
  }
}
