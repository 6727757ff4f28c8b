package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.scheduling.Site.conditions;
import static io.hcpreconciler.scheduling.Site.hosted;
import static io.hcpreconciler.scheduling.Site.manifest;
import static io.hcpreconciler.scheduling.Site.replicas;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.scheduling.Site;
import org.junit.jupiter.api.Test;

class NodePoolPlatformTest {
  @Test
  void anotherPlatformIsTheCauseOfTheMissingNodes() {
    Site site =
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
