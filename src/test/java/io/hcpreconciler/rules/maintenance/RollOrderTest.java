package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.Fleet.APART_BY_NODE;
import static io.hcpreconciler.rules.maintenance.Fleet.cpu;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RollOrderTest {
  private static final String ONE = "maxUnavailable: 1";

  private static Fleet shop() {
    return new Fleet("a1 b1 c1").hosted("shop", "a1 b1 c1");
  }

  /** Both replicas fit on a2, and a1 may be full once its own pods are back. */
  private static Fleet tight() {
    return new Fleet("a1 a2")
        .cluster("shop", "HighlyAvailable")
        .pods("web", "a1 a2", cpu(1))
        .budget("web", ONE)
        .pods("big", "a1", cpu(3))
        .pods("small", "a2", cpu(1));
  }

  private static Fleet workers(String eviction) {
    return shop().machine("one", "a1", eviction, "True").machine("two", "b1", eviction, "True");
  }

  private static DynamicTest row(String name, Fleet fleet, String selector, String answer) {
    return DynamicTest.dynamicTest(
        name,
        () -> {
          JsonNode simulation =
              fleet.simulate("-o json --roll" + selector).json().path("simulation");
          assertThat(
                  Stream.concat(
                          Stream.of(simulation.path("verdict")),
                          simulation.path("order").valueStream().map(turn -> turn.path("node")))
                      .map(JsonNode::asString)
                      .collect(Collectors.joining(" ")))
              .isEqualTo(answer);
        });
  }

  @TestFactory
  Stream<DynamicTest> anOrderIsFoundIfOneWorks() {
    return Stream.of(
        row("a healthy fleet", shop(), "", "safe a1 b1 c1"),
        row("some of its nodes", shop(), " topology.kubernetes.io/zone!=a", "safe b1 c1"),
        row("the member that is down goes first", shop().unready("etcd-1"), "", "safe b1 a1 c1"),
        row(
            "its budget's status follows",
            shop()
                .unready("etcd-1")
                .edit(
                    Kind.DISRUPTION_BUDGET,
                    "etcd",
                    "status: {desiredHealthy: 2, currentHealthy: 2, disruptionsAllowed: 0}"),
            "",
            "safe b1 a1 c1"),
        row(
            "it is not among the nodes",
            shop().unready("etcd-1"),
            " topology.kubernetes.io/zone!=b",
            "unsafe"),
        row(
            "two members wait for each other",
            shop().unready("etcd-1").unready("kube-apiserver-2"),
            "",
            "unsafe"),
        row(
            "a member waits for a cordoned node",
            shop()
                .unready("etcd-2")
                .edit(Kind.POD, "etcd-2", "{spec: {nodeName: ''}, status: {phase: Pending}}")
                .edit(Kind.NODE, "c1", "spec: {unschedulable: true}"),
            "",
            "safe c1 a1 b1"),
        row("a single replica", shop().hosted("solo", "b1"), "", "unsafe"),
        row("a node that is safe only before pods have moved", tight(), "", "safe a2 a1"),
        row(
            "a budget that would hold a replacement",
            shop()
                .pods("web", "a1", "")
                .unready("web-0")
                .budget("web", "minAvailable: 1, unhealthyPodEvictionPolicy: AlwaysAllow"),
            "",
            "unknown a1 b1 c1"),
        row("workers that migrate", workers("LiveMigrate"), "", "safe a1 b1 c1"),
        row(
            "workers that restart, and may come to share a node",
            workers("External"),
            "",
            "unsafe"),
        row(
            "pods that nothing replaces",
            shop()
                .pods("web", "a1 b1", APART_BY_NODE)
                .budget("web", "minAvailable: 1")
                .edit(Kind.POD, "web-0", "metadata: {ownerReferences: []}")
                .edit(Kind.POD, "web-1", "metadata: {ownerReferences: []}"),
            "",
            "unsafe"));
  }

  @TestFactory
  Stream<DynamicTest> aFindingSaysAtWhichNode() {
    return Stream.of(
        shop()
            .pods("web", "b1", "")
            .budget("web", "minAvailable: 1")
            .row(
                "as things are",
                "drain-blocked",
                "--roll",
                "shop: The budget web would stall the drain: it needs 1 healthy pod, and has 1 (at b1)"),
        shop()
            .pods("router", "a1 b1", "")
            .row(
                "once pods have moved",
                "outage",
                "--roll",
                "shop: It would lose every router: 0 of 2 Ready pods would be left, and it needs 1 (at c1, if pods have moved there)"),
        shop().pods("router", "a1 b1", APART_BY_NODE).row("kept apart", "outage", "--roll", ""),
        shop()
            .pods("router", "a1 b1", "")
            .budget("router", ONE)
            .row("held by a budget", "outage", "--roll", ""));
  }

  @Test
  void eachTurnSaysWhatMustBeBack() {
    assertThat(shop().simulate("-o text --roll").expectExit(0).stdout().replaceAll("\\s+", " "))
        .contains(
            "In the order below, rolling every node causes no outage and stalls no drain.",
            "a1, then wait for node a1, clusters-shop/etcd and clusters-shop/kube-apiserver");
  }

  @Test
  void aPodThatNothingReplacesIsNotSaidToBeDown() {
    Fleet fleet =
        shop()
            .pods("web", "a1 b1", APART_BY_NODE)
            .budget("web", "minAvailable: 1")
            .edit(Kind.POD, "web-0", "metadata: {ownerReferences: []}");

    assertThat(fleet.simulate("-o json --roll").expectExit(1).stdout())
        .contains(
            "web-0 has no controller, so nothing replaces it", "Make sure that web-0 is replaced")
        .doesNotContain("not Ready");
  }

  @Test
  void agreedDowntimeLeavesAnOrder() throws IOException {
    Fleet fleet = shop().hosted("solo", "b1");
    Path config =
        Files.writeString(
            fleet.command().folder().resolve("config.yaml"),
            """
            apiVersion: hcp-reconciler/v1
            waivers:
            - {rule: maintenance/outage, cluster: clusters/solo, reason: agreed}
            - {rule: maintenance/drain-blocked, cluster: clusters/solo, reason: agreed}
            """);

    assertThat(
            fleet
                .simulate("--roll -o json --config " + config)
                .expectExit(0)
                .json()
                .at("/simulation/order"))
        .hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({
    "--roll role=none, matches none of the 3 management nodes",
    "--roll a=b=c, is not a label selector",
    "--roll --drain a1, simulate the others in turn"
  })
  void badInputIsRefused(String arguments, String why) {
    assertThat(shop().simulate(arguments).expectExit(2).stderr()).contains(why);
  }
}
