package io.hcpreconciler.rules.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.report.ReportSchemaTest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class NoRoomToAddTest {
  private static final String NONE =
      ": The management nodes have no room for its control plane: no node takes a pod of etcd";
  private static final String SINGLE = "spec: {controllerAvailabilityPolicy: SingleReplica}";

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        row("there is room", running(2), "", "{}"),
        row("the nodes cannot hold one", running(3), "new0" + NONE + "; new1" + NONE, "{}", "{}"),
        row("the first takes the room", running(2), "new1" + NONE, "{}", "{}"),
        row("single replicas need less", running(2), "new3" + NONE, SINGLE, SINGLE, SINGLE, SINGLE),
        row(
            "one zone is full",
            running(2).namespace("shop").pods("db", "c1", Fleet.cpu(1)),
            "new0" + NONE,
            "{}"),
        row(
            "one that fails takes no room",
            running(2).namespace("shop").pods("db", "c1", Fleet.cpu(1)),
            "new0" + NONE,
            "{}",
            SINGLE,
            SINGLE),
        row(
            "a node is cordoned",
            running(1).edit(Kind.NODE, "b1", "spec: {unschedulable: true}"),
            "new0" + NONE,
            "{}"),
        row(
            "its selector takes a full node",
            running(2).namespace("shop").pods("db", "c1", Fleet.cpu(1)),
            "new0" + NONE,
            "spec: {controllerAvailabilityPolicy: SingleReplica, nodeSelector: {kubernetes.io/hostname: c1}}"),
        row(
            "single replicas do not size three",
            installed(new Fleet("a1 b1 c1"), "solo", "a1", 1),
            "new0? the fleet has no highly available control plane to size it from",
            "{}"),
        row(
            "unless even one has no room",
            installed(new Fleet("a1"), "solo", "a1", 3),
            "new0" + NONE,
            "{}"),
        row(
            "a control plane that the files lack may have the room",
            withUnseen(running(2)),
            "new0? the files hold nothing from namespace clusters-unseen",
            "{}"),
        row("but cannot make any", withUnseen(running(3)), "new0" + NONE, "{}"),
        row(
            "an install under way sizes nothing",
            new Fleet("a1 b1 c1").hosted("young", "a1 b1 c1"),
            "new0? the fleet has no running control plane to size it from",
            "{}"));
  }

  @Test
  void itSaysHowManyMoreWouldFit() {
    Fleet fleet = running(1);

    assertThat(fleet.simulate(fleet.adding("{}") + " --fail-on error").expectExit(0).stdout())
        .endsWith("2 more the size of clusters/shop would fit; CPU runs out first.\n");
  }

  @ParameterizedTest
  @CsvSource({"cpu, 3, 1", "memory, 12Gi, 1", "pods, 8, 2"})
  void itNamesTheResourceThatRunsOutFirst(String resource, String allocatable, int more) {
    Fleet fleet =
        installed(new Fleet("a1 b1 c1"), "shop", "a1 b1 c1", 0)
            .pods(
                "api",
                "a1 b1 c1",
                "containers: [{resources: {requests: {cpu: '1', memory: 4Gi}}}]");
    for (String node : List.of("a1", "b1", "c1")) {
      fleet
          .edit(Kind.NODE, node, "status: {allocatable: {cpu: '64', memory: 512Gi}}")
          .edit(
              Kind.NODE,
              node,
              "status: {allocatable: {%s: '%s'}}".formatted(resource, allocatable));
    }

    JsonNode report = fleet.simulate(fleet.adding("{}") + " -o json").json();

    assertThat(report.at("/simulation/added/0/limitedBy").asString()).isEqualTo(resource);
    assertThat(report.at("/simulation/added/0/moreWouldFit").asInt()).isEqualTo(more);
    assertThat(ReportSchemaTest.strictViolations(report)).isEmpty();
  }

  @Test
  void oneBusyTenantDoesNotSetTheSize() {
    Fleet fleet = new Fleet("a1 b1 c1");
    Map.of("busy", "64Gi", "usual", "2Gi", "quiet", "1Gi")
        .forEach(
            (name, memory) ->
                installed(fleet, name, "a1 b1 c1", 0)
                    .pods(
                        "api",
                        "a1",
                        "containers: [{resources: {requests: {memory: %s}}}]".formatted(memory)));

    assertThat(
            fleet
                .simulate(fleet.adding("{}") + " -o json")
                .json()
                .at("/simulation/added/0/like")
                .asString())
        .isEqualTo("clusters/usual");
  }

  /** Three nodes of 4 CPUs, each with an etcd member that requests so many. */
  static Fleet running(int cores) {
    return installed(new Fleet("a1 b1 c1"), "shop", "a1 b1 c1", cores);
  }

  private static Fleet withUnseen(Fleet fleet) {
    return fleet.add(
        Manifests.merge(
            RandomFleet.hostedCluster("unseen", "SingleReplica"),
            Manifests.parse("status: {version: {history: [{state: Completed}]}}")));
  }

  private static Fleet installed(Fleet fleet, String name, String nodes, int cores) {
    return fleet
        .cluster(name, nodes.contains(" ") ? "HighlyAvailable" : "SingleReplica")
        .edit(Kind.HOSTED_CLUSTER, name, "status: {version: {history: [{state: Completed}]}}")
        .pods("etcd", nodes, Fleet.cpu(cores));
  }

  private static DynamicTest row(String name, Fleet fleet, String said, String... added) {
    return fleet.row(name, "no-room", fleet.adding(added), said);
  }
}
