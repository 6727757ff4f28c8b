package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.harness.Kind;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class RoutersLoseNodesTest {
  private static Upgradable onInfra() {
    Upgradable fleet =
        new Upgradable()
            .pool("spec: {nodeLabels: {role: infra}}")
            .edit(
                Kind.INGRESS_CONTROLLER,
                "default",
                "spec: {nodePlacement: {nodeSelector: {matchLabels: {role: infra}}}}");
    Stream.of("worker-1", "worker-2", "worker-3")
        .forEach(node -> fleet.edit(Kind.NODE, node, "metadata: {labels: {role: infra}}"));
    return fleet;
  }

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        new Upgradable()
            .changingPool("spec: {replicas: 0}")
            .row(
                "to zero",
                "",
                "unsafe; .*error routers-lose-nodes: After this change to NodePool healthy, only 0 of 2 routers fit.*warning nodes-replaced: NodePool healthy would go from 3 nodes to none.*"),
        new Upgradable()
            .changingPool("spec: {replicas: 1}")
            .row("too few", "", "unsafe; .*error routers-lose-nodes: .*only 1 of 2 routers fits.*"),
        new Upgradable()
            .changingPool("spec: {replicas: 2}")
            .row("enough", "", "safe(; warning .*)?"),
        new Upgradable()
            .changingPool("spec: {replicas: null, autoScaling: {min: 2, max: 5}}")
            .row("it autoscales from now on", "", "safe"),
        new Upgradable()
            .changingPool("spec: {taints: [{key: gpu, effect: NoSchedule}]}")
            .row("a taint", "", "unsafe; .*error routers-lose-nodes.*"),
        onInfra()
            .changingPool("spec: {nodeLabels: null}")
            .row("the label that they select", "", "unsafe; .*error routers-lose-nodes.*"),
        onInfra()
            .changingPool("spec: {nodeLabels: {more: labels}}")
            .row("another label", "", "safe"),
        new Upgradable()
            .changingPool("spec: {replicas: 0}")
            .changingPool("{metadata: {name: second}, spec: {replicas: 3}}")
            .row("a new pool takes them", "", "safe; warning nodes-replaced[^;]*"),
        new Upgradable()
            .without(Kind.INGRESS_CONTROLLER)
            .changingPool("spec: {replicas: 2}")
            .row("routers not seen", "", "unknown; .*\\? .*IngressControllers.*"),
        new Upgradable()
            .without(Kind.INGRESS_CONTROLLER)
            .changingPool("spec: {replicas: 0}")
            .row(
                "routers not seen, and no worker left",
                "",
                "unsafe; .*no worker would be left for the routers.*"));
  }
}
