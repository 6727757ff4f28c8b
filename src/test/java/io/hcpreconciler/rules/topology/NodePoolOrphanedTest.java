package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.rules.TestCluster.manifest;
import static io.hcpreconciler.rules.TestCluster.replicas;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.TestCluster;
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
    TestCluster built = manifest().absent(Input.HOSTED_CLUSTER).pool("a", replicas(1));

    assertThat(built.outline()).isEmpty();
    assertThat(built.unchecked("topology/nodepool-orphaned")).contains("not in the files");
  }
}
