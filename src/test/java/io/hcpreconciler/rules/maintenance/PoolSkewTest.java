package io.hcpreconciler.rules.maintenance;

import static io.hcpreconciler.rules.maintenance.Upgradable.NEXT;
import static io.hcpreconciler.rules.maintenance.Upgradable.release;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class PoolSkewTest {

  @TestFactory
  Stream<DynamicTest> table() {
    return Stream.of(
        new Upgradable()
            .pool(release("4.14.9"))
            .row(
                "four behind",
                NEXT,
                "stalls; error version-skew: NodePool healthy is on 4.14.9, and would be 4 minor releases behind its control plane"),
        new Upgradable().pool(release("4.15.9")).row("three behind", NEXT, "go"),
        new Upgradable()
            .pool(release("4.14.9"))
            .row("a patch adds no skew", "--upgrade 4.17.20", "go"),
        new Upgradable()
            .pool("spec: {release: {image: 'quay.io/a/b@sha256:00'}}")
            .row(
                "a digest",
                NEXT,
                "unknown; \\? only a digest names the release of NodePool healthy"));
  }
}
