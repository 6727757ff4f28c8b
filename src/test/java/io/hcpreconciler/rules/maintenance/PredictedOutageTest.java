package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.harness.Kind;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class PredictedOutageTest {
  private static final String QUORUM =
      "x: It would lose etcd quorum: 1 of %d Ready pods would be left, and it needs 2";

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
            spread().namespace("openshift-ingress").pods("router-default", "a1 a2", ""),
            "--lose-zone a",
            "cluster: It would lose every router of router-default: 0 of 2 Ready pods would be left, and it needs 1"),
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
            "a virtual machine",
            spread()
                .pods("vm", "a2", "")
                .edit(Kind.POD, "vm-0", "metadata: {labels: {kubevirt.io: virt-launcher}}"),
            "--lose-node a2",
            "x? it has a virtual machine on a2, and what runs in one is not simulated"),
        row(
            "a pod that would preempt an API server",
            new Fleet("a1 b1")
                .cluster("x", "SingleReplica")
                .pods("kube-apiserver", "b1", Fleet.cpu(3))
                .pods("big", "a1", "priority: 9, " + Fleet.cpu(3)),
            "--drain a1",
            "x? big-0 may find room only by preempting an API server, an etcd member or a router"));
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
