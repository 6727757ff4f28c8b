package io.hcpreconciler.rules.placement;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.rules.recovery.Plane;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SurgeBlockedTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("placement/surge-blocked")
        .row(
            "the old pods hold every place",
            surging("7c9b", 30),
            "error The rollout of olm cannot go on: it adds a pod first, and anti-affinity to the old pods keeps that off every node")
        .row("for a moment", surging("7c9b", 2), "")
        .row("no rollout", surging("5d8f", 30), "")
        .tests();
  }

  private static TestCluster surging(String hash, int minutes) {
    return TestCluster.of(
        new Plane()
            .add("olm", 3)
            .editWorkload("olm", "spec: {replicas: 2}")
            .unschedulable("olm-2", minutes, "3 node(s) did not match pod anti-affinity rules")
            .edit(
                "olm-2",
                "metadata: {labels: {app: olm, pod-template-hash: %s}, ownerReferences: [{kind: ReplicaSet, name: olm-%1$s, controller: true}]}"
                    .formatted(hash))
            .cluster());
  }
}
