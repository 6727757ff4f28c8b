package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.support.Location;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointCollisionTest {
  private static final String EAST = "https://east.example.com";
  private static final String WEST = "https://west.example.com";
  private static final String PORT = Spec.nodePort("lb.example.com", 30_001);
  private static final String PORT_ELSEWHERE = Spec.nodePort("other.example.com", 30_001);
  private static final String HOSTNAME = Spec.route("api.example.com");

  @Test
  void aHostnameCollidesAcrossManagementClusters() {
    assertThat(findings(live(EAST, api("a", HOSTNAME)), live(WEST, api("b", HOSTNAME))))
        .containsExactly(
            "clusters/a ERROR APIServer wants hostname api.example.com, and so does APIServer of clusters/b",
            "clusters/b ERROR APIServer wants hostname api.example.com, and so does APIServer of clusters/a");
  }

  @Test
  void aNodePortCollidesOnlyWithinAManagementCluster() {
    assertThat(findings(live(EAST, api("a", PORT)), live(EAST, api("b", PORT_ELSEWHERE))))
        .hasSize(2)
        .allMatch(finding -> finding.contains("ERROR APIServer wants node port 30001"));
    assertThat(findings(live(EAST, api("a", PORT)), live(WEST, api("b", PORT)))).isEmpty();
  }

  @Test
  void theClusterThatHoldsItIsNotBlamed() {
    assertThat(findings(live(EAST, api("a", PORT).installed()), live(EAST, api("b", PORT))))
        .singleElement()
        .asString()
        .startsWith("clusters/b ERROR");
  }

  @Test
  void manifestsCollideOnOneAddressAndMayOnTwo() {
    assertThat(findings(file("a.yaml", api("a", PORT)), file("b.yaml", api("b", PORT))))
        .hasSize(2)
        .allMatch(finding -> finding.contains("ERROR"));
    assertThat(findings(file("a.yaml", api("a", PORT)), file("b.yaml", api("b", PORT_ELSEWHERE))))
        .hasSize(2)
        .allMatch(finding -> finding.contains("WARNING"));
  }

  @ParameterizedTest
  @CsvSource({"east, 2", "west, 0"})
  void aDumpIsOneManagementCluster(String secondDump, int expected) {
    String list = "/namespaces/%s/hypershift.openshift.io/hostedclusters.json";

    assertThat(
            findings(
                file("east" + list.formatted("one"), api("a", PORT).stored()),
                file(secondDump + list.formatted("two"), api("b", PORT_ELSEWHERE).stored())))
        .hasSize(expected);
  }

  @Test
  void oneClusterInTwoPlacesDoesNotCollideWithItself() {
    assertThat(findings(live(EAST, api("a", HOSTNAME)), live(WEST, api("a", HOSTNAME)))).isEmpty();
  }

  @Test
  void privateNamesAndDepartingClustersCollideWithNothing() {
    String local = Spec.route("api.demo.hypershift.local");
    Spec deleted =
        api("b", HOSTNAME).set("/metadata", "deletionTimestamp", "'2026-01-05T02:00:00Z'");

    assertThat(findings(live(EAST, api("a", local)), live(EAST, api("b", local)))).isEmpty();
    assertThat(findings(live(EAST, api("a", HOSTNAME)), live(EAST, deleted))).isEmpty();
  }

  @Test
  void aScaffoldCollidesWithNothing() {
    assertThat(findings(file("a.yaml", api("a", PORT)), file("b.yaml", api("CLUSTER_NAME", PORT))))
        .isEmpty();
  }

  private static Spec api(String name, String strategy) {
    return Spec.valid().named(name).publish("APIServer", strategy);
  }

  private static Cluster live(String management, Spec spec) {
    return cluster(management, new Resource(Api.MANAGEMENT, spec.json()));
  }

  private static Cluster file(String path, Spec spec) {
    return cluster(
        null,
        new Resource(Api.MANAGEMENT, spec.json(), new Origin(new Location(path, 1), Map.of())));
  }

  private static Cluster cluster(@Nullable String management, Resource hosted) {
    return new Cluster(
            ClusterId.hosted("clusters", hosted.name(), management), "", Snapshots.NOW, Map.of())
        .with(Input.HOSTED_CLUSTER, List.of(hosted));
  }

  private static List<String> findings(Cluster... fleet) {
    return TestCluster.fleetFindings(List.of(fleet));
  }
}
