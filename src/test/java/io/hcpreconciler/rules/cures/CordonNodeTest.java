package io.hcpreconciler.rules.cures;

import static io.hcpreconciler.rules.cures.Troubles.withoutSandbox;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.rules.recovery.Plane;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class CordonNodeTest {
  private static final String KUBE = "kube-apiserver-1";
  private static final String OPENSHIFT = "openshift-apiserver-1";
  private static final String ALL =
      "patch node-1 > evict kube-apiserver-1 > evict openshift-apiserver-1";

  @TestFactory
  Stream<DynamicTest> table() {
    return new Offers(CureName.CORDON_NODE)
        .offered("both pods can move", two(), ALL)
        .offered(
            "one has nowhere to go",
            withoutSandbox(Troubles.apart(new Plane(), Plane.KUBE), KUBE, OPENSHIFT),
            "patch node-1 > evict openshift-apiserver-1")
        .offered(
            "etcd stays",
            withoutSandbox(new Plane(), "etcd-1", KUBE),
            "patch node-1 > evict kube-apiserver-1")
        .offered("the room was not seen", two().absent(Input.MANAGEMENT_PODS), "patch node-1")
        .offered(
            "another tenant's pod fails too",
            failing(one(), "node-1", 9, 2),
            "patch node-1 > evict kube-apiserver-1")
        .offered(
            "it is cordoned already",
            one().edit(Input.MANAGEMENT_NODES, "node-1", TestCluster.CORDONED),
            "evict kube-apiserver-1")
        .withheld("only one pod fails", one(), "only one pod")
        .withheld("the other failed long ago", failing(one(), "node-1", 9, 60), "only one pod")
        .withheld("pods fail on another node", failing(two(), "node-2", 9, 2), "on node-2 too")
        .offered("a pod failed once on another", failing(two(), "node-2", 1, 2), ALL)
        .withheld(
            "another cluster runs only there",
            tenant(
                two(),
                "controllerAvailabilityPolicy: SingleReplica, nodeSelector: {kubernetes.io/hostname: node-1}"),
            "tenant too few nodes")
        .offered(
            "a cluster keeps its quorum",
            tenant(two(), "controllerAvailabilityPolicy: HighlyAvailable"),
            ALL)
        .withheld(
            "a second cordon costs the quorum",
            tenant(two(), "controllerAvailabilityPolicy: HighlyAvailable")
                .edit(Input.MANAGEMENT_NODES, "node-2", TestCluster.CORDONED),
            "too few nodes")
        .withheld(
            "the other clusters were not seen",
            two().forbidden(Input.MANAGEMENT_HOSTED_CLUSTERS),
            "forbidden")
        .withheld(
            "the other pods were not seen",
            two().absent(Input.MANAGEMENT_SANDBOX_EVENTS),
            "not in the files")
        .tests();
  }

  private static TestCluster one() {
    return withoutSandbox(new Plane(), KUBE);
  }

  private static TestCluster two() {
    return withoutSandbox(new Plane(), KUBE, OPENSHIFT);
  }

  private static TestCluster tenant(TestCluster cluster, String spec) {
    return cluster.add(Input.MANAGEMENT_HOSTED_CLUSTERS, "tenant", "{spec: {" + spec + "}}");
  }

  private static TestCluster failing(TestCluster cluster, String node, int count, int minutesAgo) {
    return cluster.add(
        Input.MANAGEMENT_SANDBOX_EVENTS,
        "other.1",
        "{involvedObject: {kind: Pod, namespace: tenant, name: other}, source: {host: %s}, count: %d, lastTimestamp: '%s'}"
            .formatted(node, count, Snapshots.minutesAgo(minutesAgo)));
  }
}
