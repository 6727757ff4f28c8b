package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.Upgradable.NEXT;

import io.hcpreconciler.harness.Kind;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class NoRoomToRollTest {
  /** Only host-2 can hold the API server, and only once. */
  private static Upgradable large() {
    return new Upgradable()
        .edit(Kind.NODE, "host-2", "status: {allocatable: {cpu: '1000'}}")
        .edit(Kind.POD, "kube-apiserver-4da4f-frvgd", "spec: {" + Fleet.cpu(600) + "}");
  }

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        large()
            .row(
                "the extra pod fits nowhere",
                NEXT,
                "stalls; error no-room-to-roll: The rollout of kube-apiserver adds a pod first, and no node would take it"),
        large()
            .edit(
                Kind.DEPLOYMENT,
                "kube-apiserver",
                "spec: {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}}")
            .row("the old pod goes first", NEXT, "go"),
        large()
            .edit(Kind.DEPLOYMENT, "kube-apiserver", "spec: {strategy: {type: Recreate}}")
            .edit(Kind.NODE, "host-2", "spec: {unschedulable: true}")
            .row(
                "its only node is cordoned",
                NEXT,
                "stalls; error no-room-to-roll: host-2 takes no new pod.*"),
        new Upgradable()
            .edit(Kind.NODE, "host-2", "spec: {unschedulable: true}")
            .row("another node has room", NEXT, "go"));
  }
}
