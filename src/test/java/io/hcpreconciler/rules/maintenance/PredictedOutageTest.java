package io.hcpreconciler.rules.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Kind;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class PredictedOutageTest {
  private static final String QUORUM =
      "x: It would lose etcd quorum: 1 of %d Ready pods would be left, and it needs 2";
  private static final String NONE_LEFT = ": 0 of 2 Ready pods would be left, and it needs 1";
  private static final String ROUTERS =
      "cluster: It would lose every router of router-default" + NONE_LEFT;
  private static final String PUBLISHED =
      "x: It would lose %s, with every router of the management cluster" + NONE_LEFT;
  private static final String SHARED =
      "x: It would lose its public endpoints, with every router of the shared ingress" + NONE_LEFT;
  private static final String OWN_NAME =
      "services: [{service: APIServer, servicePublishingStrategy: {type: Route, route: {hostname: api.example.com}}}]";

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        row("a spread cluster outlives a zone", spread(), "--lose-zone a", ""),
        row(
            "but not with a member down",
            spread().unready("etcd-1"),
            "--lose-node a1",
            QUORUM.formatted(2)),
        row("unless that is the member lost", spread().unready("etcd-0"), "--lose-node a1", ""),
        row(
            "a member on a NotReady node is down, whatever its pod says",
            spread()
                .edit(Kind.NODE, "b1", "status: {conditions: [{type: Ready, status: Unknown}]}"),
            "--lose-node a1",
            QUORUM.formatted(2)),
        row(
            "a member without a pod counts towards the quorum",
            cluster().pods("etcd", "a1 b1", ""),
            "--lose-node a1",
            QUORUM.formatted(2)),
        row("losses combine", spread(), "--lose-node a1 --lose-zone b", QUORUM.formatted(3)),
        row("a budget holds a drain back", spread(), "--drain a1,b1", ""),
        row(
            "and without one the drain takes both",
            cluster().pods("etcd", "a1 b1 c1", ""),
            "--drain a1,b1",
            QUORUM.formatted(3)),
        row(
            "as it does under a loose one",
            cluster().pods("etcd", "a1 b1 c1", "").budget("etcd", "minAvailable: 1"),
            "--drain a1,b1",
            QUORUM.formatted(3)),
        row(
            "a single replica on a cordoned node",
            fleet().hosted("x", "a1").edit(Kind.NODE, "a1", "spec: {unschedulable: true}"),
            "--lose-node a1",
            "x: It would lose etcd quorum: 0 of 1 Ready pod would be left, and it needs 1; x: It would lose every API server: 0 of 1 Ready pod would be left, and it needs 1"),
        row("another node is nothing to it", fleet().hosted("x", "a1"), "--lose-node a2", ""),
        row(
            "the management cluster's routers",
            routed("{}"),
            "--lose-zone a",
            ROUTERS + "; " + PUBLISHED.formatted("OAuthServer, Konnectivity and Ignition")),
        row(
            "the management cluster's etcd",
            spread().namespace("openshift-etcd").pods("etcd", "a1 a2 b1", ""),
            "--lose-zone a",
            QUORUM.formatted(3).replace("x:", "cluster:")),
        row(
            "a control plane that the files lack",
            spread().cluster("y", "SingleReplica"),
            "--lose-node a1",
            "y? the files lack control plane pods"),
        row(
            "a pod that would preempt an API server",
            new Fleet("a1 b1")
                .cluster("x", "SingleReplica")
                .pods("kube-apiserver", "b1", Fleet.cpu(3))
                .pods("big", "a1", "priority: 9, " + Fleet.cpu(3)),
            "--drain a1",
            "x? big-0 may find room only by preempting an API server, an etcd member or a router"));
  }

  @TestFactory
  Stream<DynamicTest> safeNeedsEvidence() {
    return Stream.of(
        row(
            "a member that keeps crashing is not up",
            spread().crashed("etcd-1", 5),
            "--drain a1",
            QUORUM.formatted(2)),
        row("but may itself go", spread().crashed("etcd-0", 5), "--drain a1", ""),
        row("and old restarts are over", spread().crashed("etcd-1", 60), "--drain a1", ""),
        row(
            "nor is an API server that does",
            cluster().pods("kube-apiserver", "a1 b1", "").crashed("kube-apiserver-1", 1),
            "--lose-node a1",
            "x: It would lose every API server: 0 of 1 Ready pod would be left, and it needs 1"),
        row(
            "the files lack the pods of a StatefulSet",
            cluster()
                .pods("kube-apiserver", "c1", "")
                .workload(Kind.STATEFUL_SET, "etcd", "spec: {replicas: 3}"),
            "--lose-node a1,b1",
            "x? the files hold 0 of the 3 pods of clusters-x/etcd"),
        row(
            "or one of a Deployment",
            spread().workload(Kind.DEPLOYMENT, "kube-apiserver", "spec: {replicas: 4}"),
            "--lose-node a2",
            "x? the files hold 3 of the 4 pods of clusters-x/kube-apiserver"),
        row(
            "its controller says that there is no other",
            spread()
                .workload(
                    Kind.DEPLOYMENT,
                    "kube-apiserver",
                    "{spec: {replicas: 4}, status: {replicas: 3}}"),
            "--lose-node a2",
            ""),
        row(
            "a terminating pod was seen",
            spread()
                .terminating("etcd-1")
                .workload(Kind.STATEFUL_SET, "etcd", "spec: {replicas: 3}"),
            "--lose-node a2",
            ""),
        row(
            "an available cluster has an etcd somewhere",
            cluster().available("x").pods("kube-apiserver", "c1", ""),
            "--lose-node a1",
            "x? no pod of etcd was seen"),
        row(
            "unless it is not managed",
            cluster()
                .available("x")
                .edit(Kind.HOSTED_CLUSTER, "x", "spec: {etcd: {managementType: Unmanaged}}")
                .pods("kube-apiserver", "c1", ""),
            "--lose-node a1",
            ""));
  }

  @TestFactory
  Stream<DynamicTest> routersOutsideTheControlPlane() {
    String aws = "platform: {type: AWS, aws: {endpointAccess: %s}}";
    return Stream.of(
        row("one router is left", routed("{}"), "--lose-node a1", ""),
        row(
            "the routers' budget holds a drain back",
            routed("{}").budget("router-default", "minAvailable: 1"),
            "--drain a1,a2",
            ""),
        row("a cluster with a router of its own", routed(OWN_NAME), "--lose-zone a", ROUTERS),
        row("a private one", routed(aws.formatted("Private")), "--lose-zone a", ROUTERS),
        row(
            "one that is public too",
            routed(aws.formatted("PublicAndPrivate")),
            "--lose-zone a",
            ROUTERS + "; " + PUBLISHED.formatted("OAuthServer")),
        row(
            "KubeVirt's passthrough",
            routed(
                "{platform: {type: KubeVirt, kubevirt: {baseDomainPassthrough: true}}, "
                    + OWN_NAME
                    + "}"),
            "--drain a1,a2",
            ROUTERS + "; " + PUBLISHED.formatted("*.apps")),
        row("the shared ingress", shared(azure("ManagedIdentities")), "--lose-node a2", SHARED),
        row("is drained", shared(azure("ManagedIdentities")), "--drain a2", SHARED),
        row("an older spec uses it where it runs", shared(azure("null")), "--lose-node a2", SHARED),
        row(
            "a self-managed cluster never does",
            shared(azure("WorkloadIdentities")),
            "--lose-node a2",
            ""),
        row(
            "the files lack it",
            azure("ManagedIdentities"),
            "--lose-node a2",
            "x? no pod of the shared ingress was seen"));
  }

  @Test
  void theNodeOfTheRoutersTakesTheirClustersDown() {
    assertThat(
            shared(azure("ManagedIdentities"))
                .simulate("--drain b1 -o json")
                .json()
                .at("/simulation/nodes/1/takesDown")
                .toString())
        .isEqualTo("[\"clusters/x\"]");
  }

  private static Fleet routed(String spec) {
    return spread()
        .edit(Kind.HOSTED_CLUSTER, "x", "spec:\n  " + spec)
        .namespace("openshift-ingress")
        .pods("router-default", "a1 a2", "");
  }

  private static Fleet azure(String authentication) {
    return spread()
        .available("x")
        .edit(
            Kind.HOSTED_CLUSTER,
            "x",
            "spec: {platform: {type: Azure, azure: {azureAuthenticationConfig: {azureAuthenticationConfigType: %s}}}}"
                .formatted(authentication));
  }

  private static Fleet shared(Fleet fleet) {
    return fleet.namespace("hypershift-sharedingress").pods("router", "a2 a2", "");
  }

  private static Fleet fleet() {
    return new Fleet("a1 a2 b1 c1");
  }

  private static Fleet cluster() {
    return fleet().cluster("x", "HighlyAvailable");
  }

  private static Fleet spread() {
    return fleet().hosted("x", "a1 b1 c1");
  }

  private static DynamicTest row(String name, Fleet fleet, String arguments, String said) {
    return fleet.row(name, "outage", arguments, said);
  }
}
