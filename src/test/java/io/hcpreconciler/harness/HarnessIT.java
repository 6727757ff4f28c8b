package io.hcpreconciler.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@RealCluster(resetEachTest = true)
class HarnessIT {
  @Test
  void pinnedRoutersStickInTwoReplicaSetsUntilThePinIsRemoved() {
    Planes.warmUp(Planes.Role.MANAGEMENT, Planes.Role.GUEST);
    ControlPlane guest = Planes.guest();
    Scenarios.pinned("tenants", "shop", guest);

    List<ObjectNode> routers = guest.list(Kind.POD, OpenShift.ROUTERS);
    assertThat(routers)
        .extracting(pod -> Manifests.label(pod, "pod-template-hash"))
        .hasSize(2)
        .doesNotHaveDuplicates();
    assertThat(routers)
        .filteredOn(Manifests::isUnschedulable)
        .singleElement()
        .asString()
        .contains("free ports");

    guest.patch(
        guest.get(Kind.INGRESS_CONTROLLER, OpenShift.INGRESS_OPERATOR, "default"),
        "[{op: remove, path: /spec/nodePlacement/nodeSelector}]");
    Scenarios.awaitRouters(guest, 2, 0);
  }

  @Test
  void machinesFailInTheirZoneUntilTheReplicasMove() {
    ControlPlane plane = Scenarios.zoneUnsupported("prod", "c5.large", "eu-west-1a", "eu-west-1c");

    assertThat(plane.list(Kind.MACHINE, OpenShift.MACHINE_API))
        .filteredOn(
            machine -> machine.at("/status/errorMessage").asString("").contains("(eu-west-1c)"))
        .hasSize(2);
    assertThat(plane.list(Kind.POD, OpenShift.ROUTERS))
        .filteredOn(Manifests::isUnschedulable)
        .singleElement()
        .asString()
        .contains("anti-affinity");

    plane.patch(
        plane.get(Kind.MACHINE_SET, OpenShift.MACHINE_API, "prod-worker-eu-west-1a"),
        "spec: {replicas: 3}");
    plane.patch(
        plane.get(Kind.MACHINE_SET, OpenShift.MACHINE_API, "prod-worker-eu-west-1c"),
        "spec: {replicas: 0}");
    Scenarios.awaitRouters(plane, 2, 0);
    Wait.until(
        "the failed Machines are gone",
        () -> plane.list(Kind.MACHINE, OpenShift.MACHINE_API).size() == 3);
  }

  @Test
  void replacingTheStuckPodCuresARebootedClusterButNotOneThatAlwaysCrashes() {
    List<Hosted> fleet = Scenarios.fleet("tenants", 3, index -> index == 1);
    Hosted hopeless =
        new Hosted("tenants", "a.b")
            .highlyAvailable()
            .image(Component.OPENSHIFT_APISERVER, Kubelet.CRASHING_IMAGE)
            .install();
    assertThat(fleet)
        .extracting(cluster -> Manifests.isReady(cluster.pods(Component.INGRESS_OPERATOR).get(0)))
        .containsExactly(true, false, true);

    for (Hosted cluster : List.of(fleet.get(1), hopeless)) {
      Planes.management()
          .kubectl(
              "delete",
              "pods",
              "-n",
              cluster.controlPlaneNamespace(),
              "-l",
              "app=openshift-apiserver")
          .expectExit(0);
    }

    fleet.get(1).awaitHealthy();
    Wait.until(
        "the replacements crash",
        () ->
            hopeless.pods(Component.OPENSHIFT_APISERVER).stream()
                    .filter(pod -> pod.toString().contains("CrashLoopBackOff"))
                    .count()
                == 3);
    assertThat(hopeless.pods(Component.INGRESS_OPERATOR))
        .isNotEmpty()
        .noneMatch(Manifests::isReady);
  }

  @Test
  void servicesAreImmutableExceptOnIbmCloud() {
    ControlPlane plane = Planes.management();
    Hosted agent = Scenarios.balanced("tenants", "agent");
    Hosted ibm =
        new Hosted("tenants", "ibm")
            .with("spec: {platform: {type: IBMCloud}, infrastructureAvailabilityPolicy: null}")
            .declare();
    String patch =
        "[{op: replace, path: /spec/services/3/servicePublishingStrategy/type, value: NodePort}]";

    assertThatThrownBy(() -> plane.patch(agent.manifest(), patch))
        .hasMessageContaining("immutable");
    assertThat(
            plane
                .patch(ibm.manifest(), patch)
                .at("/spec/infrastructureAvailabilityPolicy")
                .asString())
        .isEqualTo("SingleReplica");
    assertThat(
            plane
                .dryRun(new Hosted("tenants", "typo").publish("Ignition", "route").manifest())
                .code())
        .isEqualTo(422);
  }

  @Test
  void theAuditLogHasTheProductsRequestsAndNotTheTests() {
    ControlPlane plane = Planes.management();
    plane.create(Manifests.object(Kind.SERVICE_ACCOUNT, "default", "powerless"));
    plane.addServerNames("kube-apiserver.tenants-shop.svc");

    createNamespace(plane.kubeconfig(), "--dry-run=server").expectExit(0);
    createNamespace(plane.serviceAccount("default", "powerless").file(), "--dry-run=none")
        .expectExit(1);
    createNamespace(plane.kubeconfig(), "--tls-server-name=kube-apiserver.tenants-shop.svc")
        .expectExit(0);

    assertThat(plane.audit())
        .filteredOn(AuditEntry::isWrite)
        .extracting(entry -> entry.user() + " " + entry.code() + " " + entry.persisted())
        .containsExactly(
            "hcp-reconciler 201 false",
            "system:serviceaccount:default:powerless 403 false",
            "hcp-reconciler 201 true");
  }

  @Test
  void dataSurvivesARestartButNotAReset() {
    ControlPlane plane = Planes.management();
    Hosted cluster = Scenarios.rebooted("tenants", "shop");
    plane.stop();
    assertThat(plane.answers("/readyz")).isFalse();
    plane.start();
    assertThat(cluster.pods(Component.ETCD)).hasSize(1);
    JsonNode refused = Manifests.object(Kind.CONFIG_MAP, "default", "refused");
    plane.create(Io.resource("canary-policy.yaml").replace("CANARY", "refused"));
    Wait.until("the policy bites", () -> !plane.dryRun(refused).ok());

    plane.reset();

    assertThat(plane.dryRun(refused).ok()).isTrue();
    assertThat(List.of(Kind.NODE, Kind.POD, Kind.SECRET, Kind.HOSTED_CLUSTER))
        .allSatisfy(kind -> assertThat(plane.list(kind, "")).isEmpty());
    assertThat(plane.list(Kind.NAMESPACE, ""))
        .extracting(Manifests::name)
        .containsOnly("default", "kube-system", "kube-public", "kube-node-lease");
    Scenarios.healthy("tenants", "shop").awaitHealthy();
  }

  private static Result createNamespace(Path kubeconfig, String flag) {
    return Cli.fresh()
        .kubeconfig(kubeconfig)
        .startProgram(Conda.KUBERNETES.program("kubectl"), "create", "namespace", "audited", flag)
        .await();
  }
}
