package io.hcpreconciler.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.harness.Alertmanager;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Kubeconfig;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Scratch;
import io.hcpreconciler.harness.Tunnel;
import io.hcpreconciler.source.live.FaultProxy;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Hubs with two addresses, addresses with two hubs, and hubs that are lost. */
@RealCluster(resetEachTest = true)
class HubsIT {
  /** As {@code oc login} names a context. */
  private static final String WEST = "default/api-west:6443/sre@example.com";

  private static final String ONE_ADDRESS = "https://renamed.test:6443";

  @Test
  void aSecondHostnameIsTheSameHub() {
    Hosted shop = Scenarios.rebooted("clusters", "shop");
    ControlPlane plane = Planes.management();
    Kubeconfig alias =
        login("alias", plane).at(URI.create("https://localhost:" + plane.url().getPort()));
    InProcess cli = against(login("east", plane), alias);

    JsonNode first = cli.plan("--context=east").expectExit(0).json();
    JsonNode second = cli.plan("--context=alias").expectExit(0).json();
    JsonNode both =
        cli.plan("--context=east,alias", "--cluster=clusters/shop@alias").expectExit(0).json();
    JsonNode explained =
        cli.run("explain", "shop@alias", "--context=alias", "-o=json").expectExit(0).json();

    assertThat(fingerprints(first)).isNotEmpty().isEqualTo(fingerprints(second));
    assertThat(second.at("/sinceLastRun/found")).isEmpty();
    assertThat(Reports.cluster(second, shop.id()).path("hub").asString()).isEqualTo("alias");
    assertThat(Reports.rules(both)).isEqualTo(Reports.rules(first));
    assertThat(explained.at("/cluster/findings").findValuesAsString("fingerprint"))
        .isEqualTo(fingerprints(first));

    cli.run("apply", "--context=alias", "--settle=0").expectExit(0);

    JsonNode history = cli.run("history", "-o=json").expectExit(0).json();
    assertThat(history.path("openFindings")).isEmpty();
    assertThat(history.path("runs").findValuesAsString("hub")).containsOnly("alias");
  }

  @Test
  void aReportAndAWaiverHoldAtAnotherHostnameButNotOnARestoredCopy() throws IOException {
    ControlPlane plane = pinned(Planes.standalone());
    Kubeconfig alias =
        login("alias", plane).at(URI.create("https://localhost:" + plane.url().getPort()));
    InProcess planner = against(alias);
    String fingerprint = fingerprints(planner.plan().expectExit(0).json()).get(0);
    InProcess cli = against(login("east", plane), alias);
    cli.plan("--context=east").expectExit(0);
    Path config =
        write(
            "apiVersion: hcp-reconciler/v1\nwaivers: [{fingerprint: '"
                + fingerprint
                + "', reason: known}]");

    assertThat(
            cli.plan("--context=alias", "--config=" + config).json().findValuesAsString("waived"))
        .contains("known");

    try (FaultProxy copy = new FaultProxy(plane)) {
      // A copy serves the same objects, at a revision of its own.
      copy.always(
          "/infrastructures",
          FaultProxy.body(
              "{\"metadata\":{\"resourceVersion\":\"1\"},\"items\":["
                  + plane.get(Kind.INFRASTRUCTURE, "", "cluster")
                  + "]}"));
      InProcess withCopy = against(login("east", plane), login("copy", plane).at(copy.url()));

      assertThat(
              withCopy
                  .plan("--context=east,copy")
                  .json()
                  .path("clusters")
                  .findValuesAsString("hub"))
          .containsExactlyInAnyOrder("east", "copy");
      Reports.assertRefused(
          withCopy.run("apply", planner.out().toString(), "--context=copy"), 2, "another server");
    }
    JsonNode applied =
        cli.run("apply", planner.out().toString(), "--context=east", "--settle=0", "-o=json")
            .expectExit(0)
            .json();

    assertThat(applied.findValuesAsString("outcome")).containsExactly("cured");
  }

  @Test
  void namesakesOnTwoHubsAreWrittenToOnlyByTheirFullNames() throws IOException {
    ControlPlane east = pinned(Planes.standalone());
    ControlPlane west = pinned(Planes.secondGuest());
    InProcess cli =
        against(login("east", east), login(WEST, west), down("north", east))
            .env("HCP_RECONCILER_SETTLE", "0");
    String both = "--context=east," + WEST;

    Result plan = cli.run("plan", both).expectExit(0);
    assertThat(plan.stdout()).contains("demo@east", "demo@" + WEST, "Hub east: 1 ");
    Reports.assertRefused(
        cli.run("apply", both, "--cluster=demo", "--allow=placement"), 2, "2 hubs", "demo@east");
    Reports.assertRefused(
        cli.run("apply", cli.out().toString(), both, "--cluster=demo"), 2, "2 hubs");
    Reports.assertRefused(
        cli.run("fix", "--report=" + cli.out(), "--cluster=demo", cli.folder().toString()),
        2,
        "2 hubs");
    Reports.assertRefused(
        cli.run("apply", "--context=east,north", "--cluster=demo", "--allow=placement"),
        2,
        "north",
        "could not be read");
    Reports.assertRefused(cli.run("explain", "demo", both), 2, "demo@east");
    Reports.assertRefused(
        cli.plan(both, "--cluster=demo@south"), 2, "no cluster 'demo@south'", "east");
    assertThat(
            cli.plan("--context=east,north", "--cluster=demo@north")
                .expectExit(3)
                .json()
                .at("/unread/0/hub")
                .asString())
        .isEqualTo("north");

    Path config =
        write("apiVersion: hcp-reconciler/v1\nwaivers: [{cluster: demo@b, reason: known}]");
    JsonNode waived = cli.plan(both, "--hub=a,b", "--config=" + config).expectExit(0).json();
    assertThat(on(waived, "a").findValues("waived")).isEmpty();
    assertThat(on(waived, "b").findValues("waived")).isNotEmpty();

    Path saved = cli.folder().resolve("saved");
    cli.run("snapshot", saved.toString(), both).expectExit(0);
    JsonNode fromFiles = cli.plan("--from=" + saved, "--cluster=demo@east").expectExit(0).json();
    assertThat(fromFiles.path("clusters").findValuesAsString("hub")).containsExactly("east");
    assertThat(patches(east) + patches(west)).isZero();

    String command = on(cli.plan(both).json(), WEST).findValuesAsString("command").get(0);
    cli.run(Stream.of(command.replace("'", "").split(" ")).skip(1).toArray(String[]::new))
        .expectExit(0);

    String run =
        cli.run("history", "-o=json")
            .json()
            .path("runs")
            .valueStream()
            .filter(each -> each.path("command").asString().equals("apply"))
            .findFirst()
            .orElseThrow()
            .path("id")
            .asString();
    Reports.assertRefused(cli.run("undo", run, "--context=east"), 2, "another server");

    assertThat(patches(west)).isOne();
    assertThat(patches(east)).isZero();
  }

  @Test
  void hubsAtOneAddressStayApartInOneStateAndInAMergedReport() throws IOException {
    ControlPlane east = pinned(Planes.standalone());
    ControlPlane west = pinned(Planes.secondGuest());
    try (Tunnel toEast = new Tunnel(east.url());
        Tunnel toWest = new Tunnel(west.url())) {
      Path inEast = write(toEast.kubeconfig(login("east", east), ONE_ADDRESS));
      Path inWest = write(toWest.kubeconfig(login("west", west), ONE_ADDRESS));
      InProcess eastJob = InProcess.against(inEast);
      InProcess westJob = InProcess.against(inWest);
      List<String> ofEast = fingerprints(eastJob.plan("--hub=east").expectExit(0).json());
      westJob.plan("--hub=west").expectExit(0);

      InProcess view =
          against(login("east", east), login("west", west)).env("HCP_RECONCILER_SETTLE", "0");
      JsonNode merged =
          view.run("merge", eastJob.out().toString(), westJob.out().toString(), "-o=json")
              .expectExit(0)
              .json();

      assertThat(fingerprints(merged)).hasSize(2 * ofEast.size()).doesNotHaveDuplicates();
      assertThat(merged.findValuesAsString("file"))
          .hasSize(2)
          .doesNotHaveDuplicates()
          .allMatch(file -> Files.exists(view.out().resolve(file)));
      assertThat(on(merged, "west").findValuesAsString("command"))
          .singleElement()
          .asString()
          .contains("--context west", "--cluster demo@west");

      view.run("apply", view.out().toString(), "--context=west").expectExit(0);
      assertThat(patches(west)).isOne();
      assertThat(patches(east)).isZero();

      // West is well now, which must not pass for the cure of its namesake.
      eastJob.plan("--kubeconfig=" + inWest, "--hub=west").expectExit(0);
      assertThat(
              eastJob
                  .run("history", "-o=json")
                  .json()
                  .path("openFindings")
                  .findValuesAsString("fingerprint"))
          .containsExactlyInAnyOrderElementsOf(ofEast);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"refuses the login", "falls silent", "answers 503", "closes its port"})
  void aHubThatIsLostInMidRunCostsOnlyItsClusters(String how) throws IOException {
    Hosted shop = Scenarios.rebooted("clusters", "shop");
    ControlPlane west = pinned(Planes.standalone());
    try (FaultProxy proxy = new FaultProxy(Planes.management())) {
      InProcess cli = eastAndWest(proxy, west);
      JsonNode before = cli.plan("--context=east,west").expectExit(0).json();
      AtomicBoolean isLost = new AtomicBoolean();
      proxy.on(
          request -> {
            isLost.compareAndSet(false, request.uri().contains("clusters-shop"));
            return isLost.get();
          },
          Integer.MAX_VALUE,
          switch (how) {
            case "refuses the login" -> FaultProxy.status(401);
            case "falls silent" -> FaultProxy.silence();
            case "answers 503" -> FaultProxy.status(503);
            default -> (itself, exchange) -> itself.close();
          });

      JsonNode report =
          cli.run(
                  "apply",
                  "--context=east,west",
                  "--allow=placement",
                  "--settle=0",
                  "--request-timeout=3s",
                  "-o=json")
              .expectExit(3)
              .json();

      assertThat(Reports.status(report, shop.id())).isEqualTo("incomplete");
      assertThat(Reports.cluster(report, shop.id()).path("health").asString())
          .isIn("unknown", "down", "degraded");
      assertThat(report.path("unread").findValuesAsString("hub")).containsExactly("east");
      assertThat(Reports.cluster(report, "demo").findValuesAsString("outcome"))
          .containsExactly("cured");
      assertThat(
              cli.run("history", "-o=json")
                  .json()
                  .path("openFindings")
                  .findValuesAsString("fingerprint"))
          .containsAll(Reports.cluster(before, shop.id()).findValuesAsString("fingerprint"));
    }
  }

  @Test
  void aHubIsNotLostOverOneListNorOverTheReadOfItsIdentity() throws IOException {
    Hosted shop = Scenarios.rebooted("clusters", "shop");
    ControlPlane west = pinned(Planes.standalone());
    try (FaultProxy proxy = new FaultProxy(Planes.management())) {
      InProcess cli = eastAndWest(proxy, west);
      String[] both = {"--context=east,west", "--request-timeout=3s"};
      List<String> before = fingerprints(cli.plan(both).expectExit(0).json());

      proxy.always("/namespaces/kube-system", FaultProxy.status(500));
      assertThat(fingerprints(cli.plan(both).expectExit(0).json())).isEqualTo(before);

      proxy.reset();
      proxy.always("/namespaces/kube-system", FaultProxy.status(403));
      assertThat(fingerprints(cli.plan(both).expectExit(0).json())).isEqualTo(before);

      proxy.always("clusters-shop/pods", FaultProxy.status(500));
      JsonNode report = cli.plan(both).expectExit(3).json();
      assertThat(Reports.status(report, shop.id())).isEqualTo("incomplete");
      assertThat(report.path("unread")).isEmpty();
    }
  }

  @Test
  void aNewAddressThatFailsAtFirstEndsItsAlertWhenItAnswers() throws IOException {
    ControlPlane east = pinned(Planes.standalone());
    try (Alertmanager alertmanager = new Alertmanager();
        FaultProxy moved = new FaultProxy(east)) {
      InProcess cli =
          against(
                  login("east", east),
                  login("moved", east).at(moved.url()).withToken("any"),
                  login("west", pinned(Planes.secondGuest())))
              .env("HCP_RECONCILER_ALERTMANAGER", alertmanager.url());
      cli.plan("--context=east,west").expectExit(0);

      moved.always("/", FaultProxy.status(401));
      cli.plan("--context=moved,west").expectExit(3);
      assertThat(alertmanager.active().toString()).contains("HcpHubUnreadable");

      moved.reset();
      cli.plan("--context=moved,west").expectExit(0);
      assertThat(alertmanager.active().findValuesAsString("target_cluster")).hasSize(2);
      assertThat(alertmanager.active().toString()).doesNotContain("HcpHubUnreadable");
    }
  }

  /** A standalone cluster called demo, whose routers need a patch. */
  private static ControlPlane pinned(ControlPlane plane) {
    Scenarios.pinRouters(Scenarios.guest(plane, "worker-1", "worker-2", "worker-3"), "worker-1");
    plane.delete(plane.get(Kind.INFRASTRUCTURE, "", "cluster"));
    plane.create(OpenShift.infrastructure("demo", "None", "External"));
    return plane;
  }

  private static Kubeconfig login(String context, ControlPlane plane) {
    return plane.administrator(ControlPlane.PRODUCT_USER).named(context);
  }

  private static Kubeconfig down(String context, ControlPlane like) {
    return login(context, like).at(URI.create("https://127.0.0.1:" + Scratch.freePort()));
  }

  private static InProcess against(Kubeconfig... logins) {
    return new InProcess()
        .env(
            "KUBECONFIG",
            Stream.of(logins).map(each -> each.file().toString()).collect(Collectors.joining(":")));
  }

  private static InProcess eastAndWest(FaultProxy east, ControlPlane west) {
    return against(
        login("east", Planes.management()).at(east.url()).withToken("any"), login("west", west));
  }

  private static Path write(String text) throws IOException {
    return Files.writeString(Scratch.folder("hubs").resolve("file.yaml"), text);
  }

  private static List<String> fingerprints(JsonNode report) {
    return report.path("clusters").findValuesAsString("fingerprint");
  }

  private static JsonNode on(JsonNode report, String hub) {
    return Reports.clusterWith(report, "hub", hub);
  }

  private static long patches(ControlPlane plane) {
    return plane.audit().stream()
        .filter(AuditEntry::persisted)
        .filter(each -> each.verb().equals("patch") && each.resource().equals("ingresscontrollers"))
        .count();
  }
}
