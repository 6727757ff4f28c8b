package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.PatchFiles;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecreateManifestTest {
  @Test
  void everyManifestRemedyCarriesOneManifestWithAllTheCorrections() {
    List<Remedy.Recreate> manifests =
        broken().findings().stream().map(f -> f.remedy().recreate()).toList();

    assertThat(manifests).hasSize(2).containsOnly(manifests.get(0));
    assertThat(manifests.get(0).manifest()).isEqualTo(Spec.valid().json());
    assertThat(manifests.get(0).file()).matches(PatchFiles::isOurs).endsWith(".yaml");
  }

  @Test
  void itKeepsWhatPeopleWroteAndDropsWhatServersDid() {
    Spec spec =
        broken()
            .set("/status/kubeconfig", "name", "demo-admin-kubeconfig")
            .set("/metadata", "resourceVersion", "'7'")
            .set("/metadata", "finalizers", "[hypershift.openshift.io/finalizer]")
            .set("/metadata", "labels", "{team: shop}")
            .set(
                "/metadata",
                "annotations",
                "{note: ours, hypershift.openshift.io/HasBeenAvailable: 'true'}")
            .set("/spec", "clusterID", "generated")
            .set("/spec", "infraID", "demo-x7k2p");

    assertThat(recreate(spec).manifest())
        .isEqualTo(
            Spec.valid()
                .set("/metadata", "labels", "{team: shop}")
                .set("/metadata", "annotations", "{note: ours}")
                .set("/spec", "infraID", "demo-x7k2p")
                .json());
  }

  @Test
  void aNarrowedRunStillCorrectsEverything() {
    ClusterReport report =
        Spec.rulebook()
            .only(List.of("publishing/service-missing"))
            .examine(broken().cluster(), Snapshots.NOW);

    assertThat(report.findings())
        .extracting(finding -> finding.remedy().recreate().manifest())
        .containsExactly(Spec.valid().json());
  }

  @Test
  void theCostIsLowOnlyIfTheClusterNeverStarted() {
    Spec downNow = broken().set("/status/kubeconfig", "name", "demo-admin-kubeconfig");

    assertThat(recreate(broken()).cost()).contains("never installed");

    assertThat(recreate(downNow).cost()).contains("destroys the cluster");
  }

  @Test
  void aClusterThatHasInstalledIsNeverRecreatedEvenWhileItIsDown() {
    Spec downNow = broken().set("/status/version", "history", "[{state: Completed}]");

    for (Spec spec : List.of(broken().installed(), downNow)) {
      assertThat(spec.publish("APIServer", "type: Route").findings())
          .hasSize(3)
          .allSatisfy(
              finding -> {
                assertThat(finding.severity()).isEqualTo(Severity.WARNING);
                assertThat(finding.steps()).isEmpty();
                assertThat(finding.remedy().recreate()).isNull();
                assertThat(finding.remedy().instructions())
                    .noneMatch(step -> step.contains("created again"));
              });
    }
  }

  @Test
  void theCostNamesErrorsThatNoPatchCures() {
    assertThat(recreate(broken().publish("APIServer", "type: Route")).cost())
        .contains("APIServer is published as Route without route.hostname");
  }

  @Test
  void filesGetNoneBecauseTheyAreTheManifest() {
    Cluster fromFile =
        new Cluster(
            ClusterId.hosted("clusters", "demo", null),
            "",
            Snapshots.NOW,
            broken().cluster().readings());

    assertThat(Spec.rulebook().examine(fromFile, Snapshots.NOW).findings())
        .hasSize(2)
        .allMatch(finding -> finding.remedy().recreate() == null);
  }

  private static Spec broken() {
    return Spec.valid().stored().publish("OAuthServer", "type: LoadBalancer").without("Ignition");
  }

  private static Remedy.Recreate recreate(Spec spec) {
    return spec.findings().get(0).remedy().recreate();
  }
}
