package io.hcpreconciler.rules.maintenance;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.report.ReportSchemaTest;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;

class AdditionsTest {
  private static final String PORT =
      "spec: {services: [{service: APIServer, servicePublishingStrategy: {type: NodePort, nodePort: {address: %s, port: 30001}}}]}";
  private static final String HOSTNAME =
      "spec: {services: [{service: OAuthServer, servicePublishingStrategy: {type: Route, route: {hostname: Login.example.com}}}]}";

  private final Fleet fleet = NoRoomToAddTest.running(0);

  @TestFactory
  Stream<DynamicTest> endpoints() {
    String port = "new0: APIServer wants node port 30001, and so does ";
    String hostname = "new0: OAuthServer wants hostname login.example.com, and so does ";
    String holdsPort = "spec: {ports: [{nodePort: 30000}, {nodePort: 30001}]}";
    return Stream.of(
        row(
            NoRoomToAddTest.running(0).edit(Kind.HOSTED_CLUSTER, "shop", PORT.formatted("b")),
            port + "APIServer of clusters/shop",
            PORT.formatted("a")),
        row(
            NoRoomToAddTest.running(0),
            port
                + "APIServer of clusters/new1; new1: APIServer wants node port 30001, and so does APIServer of clusters/new0",
            PORT.formatted("a"),
            PORT.formatted("b")),
        row(with(Kind.SERVICE, "web", holdsPort), port + "Service web/x", PORT.formatted("a")),
        row(
            with(Kind.SERVICE, "clusters-shop", holdsPort),
            port + "Service clusters-shop/x",
            PORT.formatted("a")),
        row(
            with(Kind.SERVICE, "web", "spec: {healthCheckNodePort: 30001}"),
            port + "Service web/x",
            PORT.formatted("a")),
        row(with(Kind.SERVICE, "web", "spec: {ports: [{port: 30001}]}"), "", PORT.formatted("a")),
        row(
            with(
                new Kind("route.openshift.io/v1", "Route"),
                "web",
                "spec: {host: login.example.com}"),
            hostname + "Route web/x",
            HOSTNAME),
        row(
            with(
                Kind.SERVICE,
                "web",
                "metadata: {annotations: {external-dns.alpha.kubernetes.io/hostname: 'a.example.com, login.example.com'}}"),
            hostname + "Service web/x",
            HOSTNAME));
  }

  @TestFactory
  Stream<DynamicTest> controlPlaneNamespaces() {
    String said = "%s: Its control-plane namespace clusters-a-b is also that of clusters/%s";
    String dotted = "metadata: {name: a.b}";
    String hyphened = "metadata: {name: a-b}";
    Fleet has =
        NoRoomToAddTest.running(0)
            .add(Manifests.object(Kind.HOSTED_CLUSTER, "clusters", "a-b", "spec: {}"));
    Fleet lacks = NoRoomToAddTest.running(0);
    return Stream.of(
        has.row(
            "with the fleet", "namespace-clash", has.adding(dotted), said.formatted("a.b", "a-b")),
        lacks.row(
            "among the new",
            "namespace-clash",
            lacks.adding(hyphened, dotted),
            said.formatted("a-b", "a.b") + "; " + said.formatted("a.b", "a-b")),
        fleet.row("free", "namespace-clash", fleet.adding(dotted), ""));
  }

  @Test
  void aGuestNetworkIsComparedWithTheManagementClusters() {
    fleet.add(
        Manifests.object(
            new Kind("config.openshift.io/v1", "Network"),
            "",
            "cluster",
            "spec: {clusterNetwork: [{cidr: 10.128.0.0/12}]}"));

    assertThat(
            fleet
                .simulate(fleet.adding("spec: {platform: {type: KubeVirt}}") + " --fail-on error")
                .expectExit(1)
                .stdout())
        .contains("topology/network-collision", "Adding clusters/new0 is not safe.");
  }

  @Test
  void onlyTheNewClustersAreReportedWithTheirPatchesAndLines() {
    JsonNode report =
        fleet.simulate("--add examples/fleet/balanced -o json --format html").expectExit(1).json();

    assertThat(ReportSchemaTest.strictViolations(report)).isEmpty();
    assertThat(report.path("clusters"))
        .singleElement()
        .matches(each -> each.path("id").asString().equals("clusters/balanced"));
    assertThat(report.at("/clusters/0/findings"))
        .hasSize(2)
        .allMatch(
            each -> each.at("/source/line").asInt() > 1 && each.at("/remedy/steps").size() == 1);
    assertThat(fleet.command().out().resolve("report.html"))
        .content()
        .contains("Adding clusters/balanced is not safe.");
    assertThat(fleet.command().state()).doesNotExist();
  }

  @Test
  void aClusterThatExistsIsNotItsOwnRival() {
    assertThat(
            fleet
                .simulate(fleet.adding("metadata: {name: shop}") + " --fail-on warning")
                .expectExit(0)
                .stdout())
        .contains(
            "No cluster is new.",
            "In the fleet already, and judged only by --change: clusters/shop.");
  }

  @Test
  void anExportedClusterIsNotExcusedByItsStatus() {
    String exported =
        "{metadata: {uid: a}, status: {version: {history: [{state: Completed}]}}, "
            + PORT.formatted("a")
            + "}";

    fleet.simulate(fleet.adding(exported) + " --fail-on error").expectExit(1);
  }

  @Test
  void unseenNodesAreNeverRoom() {
    fleet.without(Kind.NODE);

    assertThat(fleet.simulate(fleet.adding("{}") + " --fail-on error").expectExit(3).stdout())
        .contains("It is not known whether adding clusters/new0 is safe.")
        .doesNotContain("would fit");
  }

  @Test
  void aPlanOfFilesSaysThatItIgnoresTheKubeconfig() {
    assertThat(
            new InProcess()
                .plan("--from", "examples/fleet", "--kubeconfig", "none")
                .expectExit(0)
                .stderr())
        .contains("`simulate --add PATH`");
  }

  private static Fleet with(Kind kind, String namespace, String yaml) {
    return NoRoomToAddTest.running(0).add(Manifests.object(kind, namespace, "x", yaml));
  }

  private static DynamicTest row(Fleet fleet, String said, String... added) {
    return fleet.row(
        said.isEmpty() ? "free" : said, "endpoint-collision", fleet.adding(added), said);
  }
}
