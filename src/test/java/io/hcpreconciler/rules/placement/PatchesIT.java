package io.hcpreconciler.rules.placement;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.config.Policy;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Crds;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Wait;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.NodePool;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.rules.catalog.Catalog;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of patch that the placement and topology rules propose, on a real API server. */
@RealCluster(resetEachTest = true)
class PatchesIT {
  private final ControlPlane plane = Planes.standalone();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{matchLabels: {kubernetes.io/hostname: w1}}",
        "{matchLabels: {kubernetes.io/hostname: w1, kubernetes.io/os: linux}}",
        "{matchLabels: {kubernetes.io/os: linux}, matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [w1]}]}"
      })
  void unpinningPlacesEveryRouter(String selector) {
    Stream.of("w1", "w2", "w3").map(OpenShift::worker).forEach(plane::create);
    startRouters(selector, 1);

    cure("placement/router-pinned");
  }

  @Test
  void aTolerationPlacesEveryRouter() {
    for (String name : List.of("i1", "i2")) {
      plane.create(
          Manifests.merge(
              OpenShift.node(name, "infra", "", OpenShift.LONG_AGO),
              Manifests.parse(TestCluster.TAINTED)));
    }
    startRouters("{matchLabels: {node-role.kubernetes.io/infra: ''}}", 0);

    cure("placement/router-unschedulable");
  }

  @Test
  void aMoveToAnotherZonePlacesEveryRouter() {
    Scenarios.zoneUnsupported();

    cure("topology/machine-zone-unsupported");
  }

  @Test
  void aLargerMachineSetPlacesEveryRouter() {
    plane.namespaces(OpenShift.MACHINE_API);
    plane.create(OpenShift.machineSet("demo", "eu-west-1a", "m5.large", 1));
    Wait.until(
        "the Machine runs",
        () ->
            plane.list(Kind.MACHINE, OpenShift.MACHINE_API).stream()
                .anyMatch(machine -> machine.at("/status/phase").asString("").equals("Running")));
    startRouters("{matchLabels: {node-role.kubernetes.io/worker: ''}}", 1);

    cure("topology/too-few-workers");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{spec: {replicas: 1}}", "{spec: {autoScaling: {min: 1, max: 3}}}"})
  void aLargerNodePoolIsAccepted(String size) {
    TestCluster built = TestCluster.manifest().pool("demo", size);
    Crds.install(plane, Kind.NODE_POOL);
    plane.namespaces("clusters");
    plane.create(built.cluster().all(Input.NODE_POOLS).get(0).json());

    apply(built.cause("topology/too-few-workers"));

    assertThat(
            new NodePool(
                    new Resource(Api.MANAGEMENT, plane.get(Kind.NODE_POOL, "clusters", "demo")))
                .size()
                .min())
        .isEqualTo(2);
  }

  private void startRouters(String selector, int placed) {
    plane.namespaces(OpenShift.INGRESS_OPERATOR, OpenShift.ROUTERS);
    plane.create(OpenShift.infrastructure("demo", "None", "HighlyAvailable"));
    plane.create(
        Manifests.merge(
            OpenShift.ingressController("default", "HostNetwork"),
            Manifests.parse("spec: {nodePlacement: {nodeSelector: %s}}".formatted(selector))));
    Scenarios.awaitRouters(plane, placed, 2 - placed);
  }

  private void cure(String rule) {
    List<Finding> causes = examine().causes();
    assertThat(causes).extracting(Finding::rule).containsExactly(rule);

    apply(causes.get(0));

    Scenarios.awaitRouters(plane, 2, 0);
    assertThat(examine().count(Severity.ERROR)).isZero();
  }

  /** Sends each patch twice: its tests must let the first through, and stop the second. */
  private void apply(Finding finding) {
    assertThat(finding.remedy().steps()).isNotEmpty();
    for (Step step : finding.remedy().steps()) {
      ObjectRef target = step.object();
      String path =
          new Kind(target.apiVersion(), target.kind()).path(target.namespace(), target.name())
              + "?fieldValidation=Strict";
      String patch = PatchOp.toJson(((Step.Patch) step).patch()).toString();
      for (int expected : List.of(200, 422)) {
        assertThat(plane.request("PATCH", path, "application/json-patch+json", patch).code())
            .as(patch)
            .isEqualTo(expected);
      }
    }
  }

  private ClusterReport examine() {
    Cluster cluster = new Cluster(ClusterId.standalone("demo", null), "", Instant.now(), Map.of());
    for (Input input :
        List.of(
            Input.NODES,
            Input.INFRASTRUCTURE,
            Input.INGRESS_CONTROLLERS,
            Input.ROUTER_DEPLOYMENTS,
            Input.ROUTER_PODS,
            Input.MACHINES,
            Input.MACHINE_SETS)) {
      Kind kind = new Kind(input.kind().apiVersion(), input.kind().kind());
      cluster =
          cluster.with(
              input,
              plane.list(kind, input.namespace()).stream()
                  .map(json -> new Resource(Api.SELF, json))
                  .toList());
    }
    return Catalog.rulebook(Policy.DEFAULT).examine(cluster, cluster.now());
  }
}
