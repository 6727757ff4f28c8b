package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.scheduling.Fixture.manifest;
import static io.hcpreconciler.scheduling.Fixture.replicas;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.scheduling.Fixture;
import io.hcpreconciler.snapshot.Input;
import org.junit.jupiter.api.Test;

class NodePoolOrphanedTest {
  @Test
  void aPoolWithoutItsClusterIsTheOnlyFinding() {
    assertThat(manifest().none(Input.HOSTED_CLUSTER).pool("a", replicas(1)).outline())
        .containsExactly("error topology/nodepool-orphaned a");
  }

  @Test
  void aClusterThatIsMerelyInAnotherFileIsUnchecked() {
    Fixture site = manifest().absent(Input.HOSTED_CLUSTER).pool("a", replicas(1));

    assertThat(site.outline()).isEmpty();
    assertThat(site.unchecked("topology/nodepool-orphaned")).contains("not in the files");
  }
}
