package io.hcpreconciler.source.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Crds;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.OpenShift;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Scenarios;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Routers that are pinned to the one node that their domain resolves to. */
@RealCluster
class DnsLookupsIT {
  private static final Kind ROUTE = new Kind("route.openshift.io/v1", "Route");
  private static final String ADDRESS = "192.0.2.1";
  private static final String KEEP = "Keep the pin and run 1 router, since DNS leads to worker-1";

  @Test
  void theRouterStaysOnTheNodeThatDnsLeadsTo() {
    ControlPlane guest = Planes.secondGuest();
    Scenarios.pinned("clusters", "pinned", guest);
    guest.patchStatus(
        guest.get(Kind.NODE, "", "worker-1"),
        "addresses: [{type: InternalIP, address: " + ADDRESS + "}]");
    Cli cli = Cli.fresh().against(Planes.management()).env("HCP_RECONCILER_SETTLE", "0s");
    InProcess offline = InProcess.against(Planes.management().kubeconfig());
    String saved = offline.folder().resolve("saved").toString();

    assertThat(remedy(offline.plan().json())).isEqualTo("Drop the hostname selector");
    cli.resolving("canary-openshift-ingress-canary.default.apps.example.com", ADDRESS)
        .run("snapshot", saved)
        .expectExit(0);
    assertThat(remedy(offline.plan("--from", saved).json())).isEqualTo(KEEP);

    Crds.install(guest, ROUTE);
    guest.namespaces("openshift-ingress-canary");
    guest.create(
        Manifests.object(
            ROUTE,
            "openshift-ingress-canary",
            "canary",
            "status: {ingress: [{routerName: default, host: canary.own.test}]}"));
    cli.resolving("canary.own.test", ADDRESS).run("apply", "--allow", "placement").expectExit(0);

    assertThat(cli.report().findValuesAsString("outcome")).contains("cured");
    assertThat(guest.awaitPods(OpenShift.ROUTERS, 1, 0))
        .allMatch(pod -> pod.at("/spec/nodeName").asString().equals("worker-1"));
    Scenarios.awaitRouters(guest, 1, 0);
    long mark = guest.auditMark();
    offline.plan().expectExit(0);
    assertThat(guest.audit(mark)).extracting(AuditEntry::resource).doesNotContain("routes");
  }

  private static String remedy(JsonNode report) {
    return report
        .path("clusters")
        .valueStream()
        .flatMap(cluster -> cluster.path("findings").valueStream())
        .filter(finding -> finding.path("rule").asString().equals("placement/router-pinned"))
        .map(finding -> finding.at("/remedy/summary").asString())
        .findFirst()
        .orElseThrow();
  }
}
