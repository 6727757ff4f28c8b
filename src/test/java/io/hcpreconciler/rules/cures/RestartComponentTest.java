package io.hcpreconciler.rules.cures;

import static io.hcpreconciler.rules.cures.Troubles.on;
import static io.hcpreconciler.rules.recovery.Plane.OPENSHIFT;

import io.hcpreconciler.finding.CureName;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.rules.recovery.Plane;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class RestartComponentTest {
  private static final String STALE =
      "error trying to reach service: x509: certificate has expired or is not yet valid: current time 2026-01-05T02:58:00Z is after 2026-01-04T00:00:00Z";
  private static final String ALL =
      "evict openshift-apiserver-0 > evict openshift-apiserver-1 > evict openshift-apiserver-2";

  @TestFactory
  Stream<DynamicTest> table() {
    return new Offers(CureName.RESTART_COMPONENT)
        .offered("its own log says so", ownLog(on(new Plane())), ALL)
        .offered("another's log names several, and the finding one", unreachable(STALE), ALL)
        .silent("a fault that no restart helps", unreachable("dial tcp: i/o timeout"))
        .withheld(
            "a pod is down already",
            ownLog(on(new Plane().run("openshift-apiserver-2", false, 1, Plane.RUNNING))),
            "2 of 3 pods Ready")
        .withheld(
            "it is in a rollout",
            ownLog(on(new Plane().editWorkload(OPENSHIFT, "status: {updatedReplicas: 1}"))),
            "rollout")
        .withheld(
            "what it needs is down",
            ownLog(on(new Plane().run(Plane.KUBE, false, 1, Plane.RUNNING))),
            "kube-apiserver, which it needs")
        .withheld(
            "its pods cannot be created",
            ownLog(
                on(
                    new Plane()
                        .editWorkload(
                            OPENSHIFT,
                            TestCluster.conditions(1, "ReplicaFailure True FailedCreate quota")))),
            "would not be replaced")
        .withheld(
            "a budget allows none",
            ownLog(on(new Plane().budget(OPENSHIFT, "minAvailable: 3", 3, 3))),
            "refuses evictions")
        .withheld(
            "a replacement would get no node",
            ownLog(
                on(Troubles.apart(new Plane(), OPENSHIFT))
                    .edit(Input.MANAGEMENT_NODES, "node-2", TestCluster.CORDONED)),
            "room for 0 of 1")
        .offered(
            "a replacement would get another",
            ownLog(on(new Plane()).edit(Input.MANAGEMENT_NODES, "node-2", TestCluster.CORDONED)),
            ALL)
        .withheld(
            "it is etcd",
            Troubles.logging(on(new Plane()), Plane.ETCD, "kube-apiserver", Troubles.OLD_LOOPBACK),
            "etcd is not a Deployment")
        .tests();
  }

  private static TestCluster ownLog(TestCluster cluster) {
    return Troubles.logging(cluster, OPENSHIFT, OPENSHIFT, Troubles.OLD_LOOPBACK);
  }

  private static TestCluster unreachable(String line) {
    TestCluster cluster =
        on(new Plane()
                .add("packageserver", 3)
                .edit(Plane.KUBE, "spec: {containers: [{name: kube-apiserver}]}"))
            .add(
                Input.API_SERVICES,
                "v1.route.openshift.io",
                TestCluster.conditions(60, "Available False FailedDiscoveryCheck no answer"));
    return Troubles.logging(cluster, Plane.KUBE, Plane.KUBE, line);
  }
}
