package io.hcpreconciler.rules.maintenance;

import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class NodesReplacedTest {

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        new Upgradable()
            .changingCluster("spec: {pullSecret: {name: other}}")
            .row(
                "the pull secret's name",
                "",
                "safe; warning nodes-replaced: Changing spec.pullSecret drains and updates 3 nodes, in NodePool healthy"),
        new Upgradable()
            .cluster("spec: {configuration: {proxy: {noProxy: a}}}")
            .changingCluster("spec: {configuration: null}")
            .row(
                "a proxy is taken out",
                "",
                "safe; warning nodes-replaced: Changing spec.configuration.proxy.*"),
        new Upgradable()
            .changingPool("spec: {config: [{name: chrony}]}")
            .row("a pool's config", "", "safe; warning nodes-replaced: Changing spec.config .*"),
        new Upgradable()
            .changingPool("spec: {platform: {agent: {agentLabelSelector: {}}}}")
            .row("the template, in place", "", "safe"),
        new Upgradable()
            .pool(
                "spec: {management: {upgradeType: Replace, replace: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}}}")
            .changingPool("spec: {platform: {agent: {agentLabelSelector: {}}}}")
            .row(
                "the template, under Replace",
                "",
                "safe; warning nodes-replaced: Changing spec.platform .*"),
        new Upgradable()
            .changingPool("spec: {nodeDrainTimeout: 5m, replicas: 4}")
            .row("nothing that a node has", "", "safe"),
        new Upgradable()
            .edit(Kind.POD, "router-default-k2x7p", "metadata: {labels: {app: router}}")
            .guest(
                Manifests.object(
                    Kind.DISRUPTION_BUDGET,
                    "openshift-ingress",
                    "router",
                    "spec: {selector: {matchLabels: {app: router}}, minAvailable: 1}"))
            .changingCluster("spec: {sshKey: {name: new}}")
            .row(
                "a budget stalls the roll",
                "",
                "unsafe; error drain-blocked: The budget router would stall.*; warning nodes-replaced.*"));
  }
}
