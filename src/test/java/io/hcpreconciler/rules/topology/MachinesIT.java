package io.hcpreconciler.rules.topology;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Crds;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@RealCluster
class MachinesIT {
  private static final Kind POOL_MACHINE = new Kind("cluster.x-k8s.io/v1beta1", "Machine");
  private static final Kind AGENT_MACHINE =
      new Kind("capi-provider.agent-install.openshift.io/v1beta1", "AgentMachine");
  private static final Kind AGENT = new Kind("agent-install.openshift.io/v1beta1", "Agent");
  private static final Kind DATA_VOLUME = new Kind("cdi.kubevirt.io/v1beta1", "DataVolume");
  private static final Kind NETWORK = new Kind("config.openshift.io/v1", "Network");

  /** Every control plane is healthy, so the shortcut skips its pods. */
  @Test
  void theCauseBelowANodePoolIsFoundLiveAndInASnapshot() throws IOException {
    ControlPlane plane = Scenarios.management();
    Stream.of(POOL_MACHINE, AGENT_MACHINE, AGENT, DATA_VOLUME, NETWORK)
        .forEach(kind -> Crds.install(plane, kind));
    plane.namespaces("hardware");
    plane.create(Manifests.object(AGENT, "hardware", "spare", "spec: {approved: false}"));
    plane.create(
        Manifests.object(
            NETWORK, "", "cluster", "spec: {clusterNetwork: [{cidr: 10.128.0.0/14}]}"));
    Hosted well = new Hosted("clusters", "well").install();
    Hosted hosts = shortOfNodes(new Hosted("clusters", "hosts"));
    plane.create(
        Manifests.object(
            AGENT_MACHINE,
            hosts.controlPlaneNamespace(),
            "hosts-1",
            "status: {conditions: [{type: AgentReserved, status: 'False', reason: NoSuitableAgents}]}"));
    Hosted vms =
        shortOfNodes(
            new Hosted("clusters", "vms").with("spec: {platform: {type: KubeVirt, agent: null}}"));
    plane.create(
        Manifests.object(
            DATA_VOLUME, vms.controlPlaneNamespace(), "vms-1-rhcos", "status: {phase: Pending}"));
    Hosted silent = shortOfNodes(new Hosted("clusters", "silent"));
    plane.create(Manifests.object(POOL_MACHINE, silent.controlPlaneNamespace(), "silent-1"));
    new Hosted("clusters", "overlap")
        .with(
            "spec: {platform: {type: KubeVirt, agent: null}, networking: {clusterNetwork: [{cidr: 10.128.0.0/14}]}}")
        .declare();
    InProcess cli = InProcess.against(plane.kubeconfig());
    String folder = cli.folder().resolve("saved").toString();
    // The server stamps each machine with the present time, so nothing is given time to start.
    String config =
        Files.writeString(
                cli.folder().resolve("now.yaml"),
                "{apiVersion: hcp-reconciler/v1, thresholds: {stuck-after: 0s}}")
            .toString();
    long mark = plane.auditMark();

    JsonNode live = cli.plan("--config", config).expectExit(0).json();
    List<AuditEntry> requests = plane.audit(mark);
    cli.run("snapshot", folder).expectExit(0);
    JsonNode replayed = cli.plan("--from", folder, "--config", config).expectExit(0).json();

    assertThat(causes(live))
        .containsExactlyInAnyOrder(
            "1 machine of NodePool hosts cannot start: no Agent is available: 1 is not approved",
            "1 machine of NodePool vms cannot start: the VMs have no disks, because the management cluster has no default StorageClass",
            "1 Machine of NodePool silent has no Node: its machines have not become Ready nodes",
            "The guest's cluster network 10.128.0.0/14 overlaps the management cluster's cluster network 10.128.0.0/14, which its VMs use")
        .isEqualTo(causes(replayed));
    assertThat(
            requests.stream()
                .filter(each -> each.resource().endsWith("machines"))
                .map(AuditEntry::namespace))
        .contains(hosts.controlPlaneNamespace())
        .doesNotContain(well.controlPlaneNamespace());
  }

  private static Hosted shortOfNodes(Hosted hosted) {
    hosted.install();
    ControlPlane plane = Planes.management();
    plane.patchStatus(
        plane.get(Kind.NODE_POOL, hosted.namespace(), hosted.name()),
        "{replicas: 2, conditions: [%s]}"
            .formatted(
                Manifests.condition(
                    "Ready", false, "WaitingForAvailableMachines", Duration.ofHours(1))));
    return hosted;
  }

  private static List<String> causes(JsonNode report) {
    return report
        .path("clusters")
        .valueStream()
        .flatMap(cluster -> cluster.path("findings").valueStream())
        .filter(
            finding ->
                !finding.has("causedBy") && finding.path("severity").asString().equals("error"))
        .filter(finding -> finding.path("rule").asString().startsWith("topology/"))
        .map(finding -> finding.path("message").asString())
        .toList();
  }
}
