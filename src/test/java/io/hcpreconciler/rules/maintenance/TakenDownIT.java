package io.hcpreconciler.rules.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Crds;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Wait;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What only some fleets have is read once from a real server, and only for those fleets. */
@RealCluster(resetEachTest = true)
class TakenDownIT {
  private static final String SHARED = "hypershift-sharedingress";
  private static final Kind INSTANCE = new Kind("kubevirt.io/v1", "VirtualMachineInstance");

  private final ControlPlane plane = Scenarios.management();
  private final InProcess command = InProcess.against(plane.kubeconfig());

  @Test
  void theSharedIngressIsOneCauseForTheClustersThatUseIt() {
    Scenarios.healthy("clusters", "other");
    plane.namespaces(SHARED);
    ObjectNode routers =
        plane.create(
            Manifests.object(
                Kind.DEPLOYMENT,
                SHARED,
                "router",
                """
                spec:
                  replicas: 2
                  selector: {matchLabels: {app: router}}
                  template:
                    metadata: {labels: {app: router}}
                    spec: {nodeSelector: {pool: absent}, containers: [{name: main, image: router}]}
                """));
    plane.awaitPods(SHARED, 0, 2);
    plane.patchStatus(
        routers,
        "conditions: [{type: Available, status: 'False', reason: MinimumReplicasUnavailable, lastTransitionTime: '%s'}]"
            .formatted(Manifests.ago(Hosted.STUCK_FOR)));
    long mark = plane.auditMark();
    command.plan("--guests", "none");
    assertThat(reads(mark, each -> each.namespace().equals(SHARED))).isEmpty();

    Scenarios.install(
        Stream.of("a", "b")
            .map(name -> new Hosted("clusters", name).with("spec: {platform: {type: Azure}}"))
            .toList());
    mark = plane.auditMark();
    JsonNode report = command.plan("--guests", "none").json();

    assertThat(reads(mark, each -> each.namespace().equals(SHARED)))
        .containsExactly("deployments", "pods");
    assertThat(report.path("incidents"))
        .singleElement()
        .asString()
        .contains(SHARED, "clusters/a", "clusters/b")
        .doesNotContain("clusters/other");
    assertThat(Reports.cluster(report, "clusters/a").path("health").asString()).isEqualTo("down");
  }

  @Test
  void aWorkersInstanceSaysWhatADrainDoesToIt() {
    String namespace = Scenarios.healthy("clusters", "virt").controlPlaneNamespace();
    long mark = plane.auditMark();
    assertThat(drain()).doesNotContain("irtual");
    assertThat(reads(mark, each -> each.resource().equals("virtualmachineinstances"))).isEmpty();

    Crds.install(plane, INSTANCE);
    ObjectNode instance =
        plane.create(
            Manifests.object(INSTANCE, namespace, "one", "spec: {evictionStrategy: LiveMigrate}"));
    plane.patchStatus(
        instance,
        "conditions: [{type: LiveMigratable, status: 'False', message: its disk is not shared}]");
    plane.create(
        Manifests.object(
            Kind.POD,
            namespace,
            "virt-launcher-one",
            """
            metadata:
              ownerReferences:
              - {apiVersion: kubevirt.io/v1, kind: VirtualMachineInstance, name: one, uid: %s, controller: true}
            spec: {nodeName: host-a, containers: [{name: compute, image: launcher}]}
            """
                .formatted(instance.at("/metadata/uid").asString())));
    Wait.until(
        "it runs", () -> Manifests.isReady(plane.get(Kind.POD, namespace, "virt-launcher-one")));

    assertThat(drain())
        .contains(
            "The virtual machine one on host-a would stall the drain", "its disk is not shared");
  }

  private String drain() {
    return command
        .run("simulate", "--drain", "host-a", "-o", "json")
        .json()
        .path("clusters")
        .toString();
  }

  private List<String> reads(long mark, Predicate<AuditEntry> wanted) {
    return plane.audit(mark).stream().filter(wanted).map(AuditEntry::resource).toList();
  }
}
