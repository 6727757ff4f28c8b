package io.hcpreconciler.apply;

import static io.hcpreconciler.apply.Applies.apply;
import static io.hcpreconciler.apply.Applies.changed;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.Component;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.PodState;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Stuck pods under disruption budgets. Each test has a hosted cluster of its own. */
@RealCluster
class DeletionIT {
  private static final String STUCK = "recovery/pod-stuck";

  private final ControlPlane plane = Scenarios.management();
  private final long mark = plane.auditMark();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # name  | stuck | phase   | change to the budget                    | action
      all     | 3     | Running | maxUnavailable: 1                       | delete
      one     | 1     | Running | maxUnavailable: 1                       | evict
      strict  | 1     | Running | maxUnavailable: 0                       | delete
      lax     | 3     | Running | maxUnavailable: 3                       | delete
      pending | 3     | Pending | maxUnavailable: 1                       | evict
      allow   | 3     | Running | unhealthyPodEvictionPolicy: AlwaysAllow | evict
      """)
  void aDeletionIsProposedJustWhereTheServerRefusesTheEviction(
      String name, int stuck, String phase, String budget, String action) {
    Hosted cluster = new Hosted("budgets", name).highlyAvailable().install();
    String namespace = cluster.controlPlaneNamespace();
    plane.patch(
        plane.get(Kind.DISRUPTION_BUDGET, namespace, "openshift-apiserver"),
        "spec: {" + budget + "}");
    List<ObjectNode> pods = cluster.pods(Component.OPENSHIFT_APISERVER).subList(0, stuck);
    for (ObjectNode pod : pods) {
      ObjectNode crashing = PodState.CRASH_LOOP.applyTo(pod, Hosted.STUCK_FOR, 10);
      crashing.withObject("/status").put("phase", phase);
      plane.replaceStatus(crashing);
    }
    cluster.awaitWorkloadStatus();

    JsonNode remedy = Applies.remedy(cli(cluster, plane.kubeconfig()).plan(), cluster.id(), STUCK);

    String pod = Manifests.name(pods.get(0));
    String eviction =
        "{\"apiVersion\":\"policy/v1\",\"kind\":\"Eviction\",\"metadata\":{\"name\":\""
            + pod
            + "\"}}";
    int answer =
        plane
            .request(
                "POST",
                Kind.POD.path(namespace) + "/" + pod + "/eviction?dryRun=All",
                "application/json",
                eviction)
            .code();
    assertThat(answer).isEqualTo(action.equals("delete") ? 429 : 201);
    assertThat(remedy.findValuesAsString("action")).hasSize(stuck).containsOnly(action);
  }

  @Test
  void aPodThatBecomesReadyAfterTheLastLookIsNotDeleted() throws IOException {
    Hosted cluster = new Hosted("clusters", "recovers").withBudgets().install().reboot();
    try (Tripwire wire = new Tripwire(plane)) {
      wire.at(
          Tripwire.Request::isChange,
          Tripwire.Fate.DELAYED,
          () ->
              plane
                  .kubelet()
                  .report(
                      cluster.controlPlaneNamespace(),
                      "app=openshift-apiserver",
                      PodState.READY,
                      Duration.ZERO,
                      0));

      Result result = apply(cli(cluster, wire.kubeconfig()), "--delete-unready").expectExit(0);

      assertThat(Applies.outcome(result, cluster.id(), STUCK))
          .startsWith("stale")
          .endsWith("is Ready now");
      assertThat(plane.audit(mark))
          .filteredOn(entry -> entry.isDeletion() && !entry.dryRun())
          .extracting(AuditEntry::code)
          .containsExactly(409);
    }
  }

  @Test
  void aPodThatHasOnlyCrashedOnceMoreIsDeleted() throws IOException {
    Hosted cluster = new Hosted("clusters", "crashes").withBudgets().install().reboot();
    try (Tripwire wire = new Tripwire(plane)) {
      wire.at(
          Tripwire.Request::isChange,
          Tripwire.Fate.DELAYED,
          () ->
              plane
                  .kubelet()
                  .report(
                      cluster.controlPlaneNamespace(),
                      "app=openshift-apiserver",
                      PodState.CRASH_LOOP,
                      Hosted.STUCK_FOR,
                      11));
      InProcess cli = cli(cluster, wire.kubeconfig());

      assertThat(Applies.outcome(apply(cli, "--delete-unready").expectExit(0), cluster.id(), STUCK))
          .startsWith("cured");
      assertThat(changed(plane, mark)).hasSize(1).isEqualTo(Applies.journalled(cli));
    }
  }

  private static InProcess cli(Hosted cluster, Path kubeconfig) {
    return InProcess.against(kubeconfig).env("HCP_RECONCILER_CLUSTER", cluster.id());
  }
}
