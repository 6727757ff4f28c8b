package io.hcpreconciler.source.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.config.Policy;
import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.rules.catalog.Catalog;
import io.hcpreconciler.snapshot.Cluster;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExampleFleetTest {
  @ParameterizedTest
  @CsvSource({
    "balanced, 2",
    "healthy, 0",
    "pinned, 1",
    "rebooted, 2",
    "standalone, 2",
    "upgrading, 1"
  })
  void eachFolderShowsItsIncidentByItself(String folder, int findings) {
    List<Cluster> clusters = Tree.contents(Tree.source(Path.of("examples/fleet", folder)));

    assertThat(clusters).hasSize(1);
    assertThat(Catalog.rulebook(Policy.DEFAULT).examine(clusters.get(0), Tree.CLOCK).findings())
        .hasSize(findings);
  }

  @Test
  void theExampleFleetHasItsIncidentsAndNothingElse() {
    FileSource source = Tree.source(Path.of("examples/fleet"));
    Rulebook rulebook = Catalog.rulebook(Policy.DEFAULT);
    List<String> lines = new ArrayList<>();

    for (Cluster outline : source.inventory().outlines()) {
      ClusterReport report = rulebook.examine(source.load(outline.id()), Tree.CLOCK);
      lines.add(report.id() + " " + report.status().kebab());
      for (Finding cause : report.causes()) {
        lines.add("  " + cause.rule() + " " + cause.remedy().mode().kebab());
        report.symptomsOf(cause).forEach(symptom -> lines.add("    " + symptom.rule()));
      }
    }

    assertThat(String.join("\n", lines))
        .isEqualTo(
            """
            clusters/balanced findings
              publishing/unsupported-strategy manifest
              publishing/unsupported-strategy manifest
            clusters/blog findings
              recovery/volume-pending manual
                health/install-stalled
                recovery/etcd-quorum-lost
                recovery/pod-stuck
            clusters/healthy clean
            clusters/pinned findings
              placement/router-pinned review
            clusters/rebooted findings
              recovery/pod-stuck auto
                recovery/pod-waiting
            clusters/shop findings
              recovery/volume-pending manual
                health/install-stalled
                recovery/etcd-quorum-lost
                recovery/pod-stuck
            clusters/upgrading findings
              health/drain-blocked manual
                health/nodepool-update-stalled
            management clean
            standalone findings
              topology/machine-zone-unsupported review
                placement/router-unschedulable\
            """);
    assertThat(TestCluster.fleetFindings(source.inventory().outlines())).isEmpty();
    assertThat(source.inventory().unread()).isEmpty();
  }
}
