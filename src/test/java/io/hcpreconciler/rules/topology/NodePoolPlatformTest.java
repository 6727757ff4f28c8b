package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.scheduling.Fixture.conditions;
import static io.hcpreconciler.scheduling.Fixture.hosted;
import static io.hcpreconciler.scheduling.Fixture.manifest;
import static io.hcpreconciler.scheduling.Fixture.replicas;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.scheduling.Fixture;
import org.junit.jupiter.api.Test;

class NodePoolPlatformTest {
  @Test
  void anotherPlatformIsTheCauseOfTheMissingNodes() {
    Fixture site =
        hosted()
            .pool(
                "a",
                replicas(2),
                "{spec: {platform: {type: AWS}}}",
                conditions(90, "Ready False Waiting"));

    assertThat(site.outline())
        .containsExactly(
            "error topology/nodepool-platform a",
            "error topology/nodepool-short a <- topology/nodepool-platform");
  }

  @Test
  void theSamePlatformOrNoneStatedIsNoFinding() {
    assertThat(manifest().pool("a").pool("b", "{spec: {platform: null}}").outline()).isEmpty();
  }
}
