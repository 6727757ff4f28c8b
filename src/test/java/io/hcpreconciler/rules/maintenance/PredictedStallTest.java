package io.hcpreconciler.rules.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.OpenShift;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class PredictedStallTest {
  private static final String NEEDS =
      "x: The budget web would stall the drain: it needs %s, and has %d";
  private static final String WAITS =
      "x: The budget web %s stall the drain: it lets 1 go at a time, and the drain would wait for a replacement";

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        row("one of three may go, even with nowhere to go", web("a1 b1 c1"), "--drain a1", ""),
        row(
            "a single replica may not",
            web("a1", "a1", "", "minAvailable: 1"),
            "--drain a1",
            NEEDS.formatted("1 healthy pod", 1)),
        row("a loss asks no budget", web("a1", "a1", "", "minAvailable: 1"), "--lose-node a1", ""),
        row(
            "a percentage is rounded up",
            web("a1 b1 c1", "a1 b1 c1", "", "minAvailable: 67%"),
            "--drain a1",
            NEEDS.formatted("3 healthy pods", 3)),
        row(
            "another replica is down",
            web("a1 b1 c1").unready("web-1"),
            "--drain a1",
            NEEDS.formatted("2 healthy pods", 2)),
        row(
            "or lost",
            web("a1 b1 c1"),
            "--drain a1 --lose-node b1",
            NEEDS.formatted("2 healthy pods", 2)),
        row("the one that is down may go", web("a1 b1 c1").unready("web-0"), "--drain a1", ""),
        row(
            "but not while two are down",
            twoDown(),
            "--drain a1",
            NEEDS.formatted("2 healthy pods", 1)),
        row(
            "unless the budget always allows it",
            twoDown()
                .edit(
                    Kind.DISRUPTION_BUDGET,
                    "web",
                    "spec: {unhealthyPodEvictionPolicy: AlwaysAllow}"),
            "--drain a1",
            ""),
        row(
            "or it has yet to start",
            twoDown().edit(Kind.POD, "web-0", "status: {phase: Pending}"),
            "--drain a1",
            ""),
        row(
            "the controller's word counts",
            web("a1 b1 c1")
                .edit(
                    Kind.DISRUPTION_BUDGET,
                    "web",
                    "status: {desiredHealthy: 3, disruptionsAllowed: 0}"),
            "--drain a1",
            NEEDS.formatted("3 healthy pods", 3)),
        row("two have nowhere to go", web("a1 b1 c1"), "--drain a1,b1", WAITS.formatted("would")),
        row("each has a spare node in its zone", web("a1 a2 b1 b2 c1"), "--drain a1,b1", ""),
        row(
            "one spare node, in the zone of the other",
            web("a1 b1 b2 c1"),
            "--drain a1,b1",
            WAITS.formatted("may")),
        row(
            "one spare node for either is enough",
            web("a1 b1 c1 d1", "a1 b1 c1", Fleet.APART_BY_NODE, "maxUnavailable: 1"),
            "--drain a1,b1",
            ""),
        row(
            "a volume ties one to its node",
            web("a1 a2 b1 b2 c1").volume("web-0", OpenShift.HOSTNAME, "a1"),
            "--drain a1,b1",
            WAITS.formatted("may")),
        row(
            "a volume that was not seen",
            web("a1 a2 b1 b2 c1").claims("web-0"),
            "--drain a1,b1",
            "x? the drain waits for the replacement of web-0, and the scheduling model does not cover a claim whose PersistentVolume was not seen"),
        row(
            "two budgets",
            web("a1 b1 c1")
                .budget("all", "maxUnavailable: 3")
                .edit(Kind.DISRUPTION_BUDGET, "all", "spec: {selector: {matchLabels: null}}"),
            "--drain a1",
            "x: The budget all would stall the drain: the server evicts no pod that has several budgets; x: The budget web would stall the drain: the server evicts no pod that has several budgets"),
        row(
            "a DaemonSet's pod is not evicted",
            web("a1", "a1", "", "minAvailable: 1")
                .edit(
                    Kind.POD,
                    "web-0",
                    "metadata: {ownerReferences: [{kind: DaemonSet, name: web, controller: true}]}"),
            "--drain a1",
            ""),
        row(
            "a budget outside the control planes",
            web("a1 b1 c1")
                .namespace("shop")
                .pods("web", "a1", "")
                .budget("web", "maxUnavailable: 0"),
            "--drain a1",
            NEEDS.formatted("1 healthy pod", 1).replace("x:", "cluster:")),
        row(
            "budgets that the files lack",
            web("a1 b1 c1").without(Kind.DISRUPTION_BUDGET),
            "--drain a1",
            "x? the files lack control plane disruption budgets"),
        row(
            "a node that is down",
            web("a1 b1 c1")
                .edit(Kind.NODE, "a1", "status: {conditions: [{type: Ready, status: Unknown}]}"),
            "--drain a1",
            "x? a1 is NotReady, so its evicted pods may never end"));
  }

  @TestFactory
  Stream<DynamicTest> aBudgetIsNotToBeRelaxedWhileAMemberIsAway() {
    String back = "Bring back the pods of web that are not Ready";
    return Stream.of(
        advice("none is away", strict(), "Add a replica of web, or relax its budget"),
        advice("one is not Ready", strict().unready("web-1"), back),
        advice("one is terminating", web("a1 b1 c1").terminating("web-1"), back),
        advice(
            "one keeps crashing",
            strict().crashed("web-1", 1),
            "Mend the pods of web that keep crashing"),
        advice(
            "only the budget's status misses one",
            strict()
                .edit(
                    Kind.DISRUPTION_BUDGET, "web", "status: {desiredHealthy: 3, expectedPods: 4}"),
            back),
        advice(
            "only the cluster's spec does",
            web("a1 b1 c1").pods("etcd", "a1 b1", "").budget("etcd", "minAvailable: 2"),
            back.replace("web", "etcd")));
  }

  private static Fleet strict() {
    return web("a1 b1 c1", "a1 b1 c1", "", "minAvailable: 3");
  }

  private static DynamicTest advice(String name, Fleet fleet, String said) {
    return DynamicTest.dynamicTest(
        name,
        () ->
            assertThat(
                    fleet
                        .simulate("--drain a1 -o json")
                        .json()
                        .at("/simulation/first/0")
                        .asString())
                .isEqualTo("clusters/x: " + said));
  }

  private static Fleet twoDown() {
    return web("a1 b1 c1").unready("web-0").unready("web-1");
  }

  private static Fleet web(String nodes) {
    return web(nodes, "a1 b1 c1", Fleet.APART_BY_ZONE, "maxUnavailable: 1");
  }

  private static Fleet web(String nodes, String on, String spec, String budget) {
    return new Fleet(nodes + " z1")
        .edit(Kind.NODE, "z1", "spec: {unschedulable: true}")
        .cluster("x", "HighlyAvailable")
        .pods("web", on, spec)
        .budget("web", budget);
  }

  private static DynamicTest row(String name, Fleet fleet, String arguments, String said) {
    return fleet.row(name, "drain-blocked", arguments, said);
  }
}
