package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.Upgradable.NEXT;

import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.node.ObjectNode;

class PoolCannotRollTest {
  private static final String REPLACE = "spec: {management: {upgradeType: Replace}}";
  private static final String SPARE =
      "{spec: {approved: true}, status: {conditions: [{type: Connected, status: 'True'}, {type: Validated, status: 'True'}]}}";

  private static ObjectNode agent(String yaml) {
    return Manifests.object(
        new Kind("agent-install.openshift.io/v1beta1", "Agent"), "agents", "one", yaml);
  }

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        new Upgradable()
            .pool(REPLACE)
            .management(agent("spec: {approved: false}"))
            .row(
                "no spare Agent",
                NEXT,
                "stalls; error pool-cannot-roll: NodePool healthy adds a machine before it removes one, and no Agent is spare"),
        new Upgradable().pool(REPLACE).management(agent(SPARE)).row("a spare Agent", NEXT, "go"),
        new Upgradable().pool(REPLACE).row("Agents not seen", NEXT, "unknown; \\? .*Agents.*"),
        new Upgradable()
            .pool(
                "spec: {management: {upgradeType: Replace, replace: {strategy: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}}}")
            .row("no surge", NEXT, "go"),
        new Upgradable()
            .pool("spec: {management: {upgradeType: Replace, replace: {strategy: OnDelete}}}")
            .row(
                "OnDelete",
                NEXT,
                "stalls; error pool-cannot-roll: .*only once somebody deletes it.*"),
        new Upgradable()
            .pool("spec: {pausedUntil: 'true'}")
            .row("paused", NEXT, "stalls; error pool-cannot-roll: NodePool healthy is paused.*"));
  }
}
