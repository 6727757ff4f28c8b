package io.hcpreconciler.rules.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VirtualWorkersTest {
  private static final String HELD = "x: The virtual machine one on a1 %s stall the drain: %s";

  @ParameterizedTest
  @CsvSource({
    "LiveMigrate,           True,    --drain,     safe,",
    "LiveMigrate,           False,   --drain,     unsafe, maintenance/drain-blocked",
    "LiveMigrate,           Unknown, --drain,     unknown,",
    "LiveMigrate,           True,    --lose-node, unsafe, maintenance/outage",
    "LiveMigrateIfPossible, True,    --drain,     safe,",
    "LiveMigrateIfPossible, False,   --drain,     unsafe, maintenance/outage",
    "External,              True,    --drain,     unsafe, maintenance/outage",
    "None,                  True,    --drain,     unsafe, maintenance/outage",
    "null,                  True,    --drain,     unsafe, maintenance/outage",
    "Teleport,              True,    --drain,     unknown,"
  })
  void theOnlyWorker(
      String strategy, String migratable, String change, String verdict, String rule) {
    var report =
        guest().machine("one", "a1", strategy, migratable).simulate(change + " a1 -o json").json();

    assertThat(report.at("/simulation/verdict").asString()).isEqualTo(verdict);
    assertThat(Reports.cluster(report, "clusters/x").path("findings").findValuesAsString("rule"))
        .isEqualTo(Stream.ofNullable(rule).toList());
  }

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        migrating()
            .pods("db", "b1", Fleet.cpu(3))
            .row(
                "no room to migrate to",
                "drain-blocked",
                "--drain a1",
                HELD.formatted("would", "no node has room for it to migrate to")),
        migrating()
            .pods("db", "a1", Fleet.cpu(3))
            .row(
                "another pod may take the room",
                "drain-blocked",
                "--drain a1",
                HELD.formatted("may", "it may find no room to migrate to")),
        ownBudget("kubevirt-disruption-budget-x")
            .row("KubeVirt's budget yields", "drain-blocked", "--drain a1", ""),
        ownBudget("keep")
            .row(
                "another may not",
                "drain-blocked",
                "--drain a1",
                "x? the budget keep may hold the virtual machine one on a1"),
        guest()
            .launcher("one", "a1")
            .row(
                "an instance that was not seen",
                "outage",
                "--drain a1",
                "x? the VirtualMachineInstance of one-0 on a1 was not seen"),
        two()
            .row(
                "some workers stop",
                "workers-stop",
                "--drain a1",
                "x: 1 of its 2 running workers would stop, with the pods that run there"),
        two()
            .unready("two-0")
            .row(
                "the other is down",
                "outage",
                "--drain a1",
                "x: It would lose every worker: 1 of its 1 running worker would stop"),
        two()
            .add(
                Manifests.object(
                    Kind.NODE_POOL,
                    "clusters",
                    "two",
                    "spec: {clusterName: x, taints: [{key: gpu, effect: NoSchedule}]}"))
            .row(
                "the other takes no router",
                "outage",
                "--lose-node a1",
                "x: It would lose every node for its routers, since the other pools are tainted: 1 of its 2 running workers would stop"));
  }

  @Test
  void aGuestThatKeepsAWorkerIsNotTakenDown() {
    var simulation = two().simulate("--drain a1 -o json").expectExit(0).json().path("simulation");

    assertThat(simulation.findValues("takesDown")).hasSize(2).allMatch(each -> each.isEmpty());
  }

  private static Fleet guest() {
    return new Fleet("a1 b1").cluster("x", "SingleReplica");
  }

  private static Fleet migrating() {
    return guest().machine("one", "a1", "LiveMigrate", "True");
  }

  private static Fleet ownBudget(String name) {
    return migrating()
        .budget(name, "minAvailable: 1")
        .edit(Kind.DISRUPTION_BUDGET, name, "spec: {selector: {matchLabels: {app: one}}}");
  }

  private static Fleet two() {
    return guest()
        .machine("one", "a1", "External", "False")
        .machine("two", "b1", "External", "False");
  }
}
