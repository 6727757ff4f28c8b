package io.hcpreconciler.rules.topology;

import static io.hcpreconciler.scheduling.Site.manifest;
import static io.hcpreconciler.scheduling.Site.replicas;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.model.Input;
import io.hcpreconciler.scheduling.Site;
import org.junit.jupiter.api.Test;

class NodePoolOrphanedTest {
  @Test
  void aPoolWithoutItsClusterIsTheOnlyFinding() {
    assertThat(manifest().none(Input.HOSTED_CLUSTER).pool("a", replicas(1)).outline())
        .containsExactly("error topology/nodepool-orphaned a");
  }

  @Test
  void aClusterThatIsMerelyInAnotherFileIsUnchecked() {
    Site site = manifest().absent(Input.HOSTED_CLUSTER).pool("a", replicas(1));

    assertThat(site.outline()).isEmpty();
    assertThat(site.unchecked("topology/nodepool-orphaned")).contains("not in the files");
  }
}
