package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.Upgradable.NEXT;

import io.hcpreconciler.harness.Kind;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class UnwellBeforeUpgradeTest {

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        new Upgradable()
            .edit(
                Kind.INGRESS_CONTROLLER,
                "default",
                "spec: {nodePlacement: {nodeSelector: {matchLabels: {role: none}}}}")
            .row(
                "broken", NEXT, "stalls; error unwell-before-upgrade: It is (degraded|down) now.*"),
        new Upgradable()
            .cluster("spec: {pausedUntil: 'true'}")
            .row("paused", NEXT, "stalls; error unwell-before-upgrade: It is paused.*"),
        new Upgradable()
            .without(Kind.POD)
            .row("not seen working", NEXT, "unknown; .*\\? it was not seen working.*"));
  }
}
