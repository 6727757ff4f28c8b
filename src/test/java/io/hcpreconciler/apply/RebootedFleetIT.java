package io.hcpreconciler.apply;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.Cli;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * A fleet after a reboot. With {@code -Dapply.clusters=100} it is the benchmark of
 * docs/performance.md: every default then holds, and the first cluster can never be cured.
 */
@RealCluster(resetEachTest = true)
class RebootedFleetIT {
  private static final boolean IS_BENCHMARK = System.getProperty("apply.clusters") != null;
  private static final int SIZE = Integer.getInteger("apply.clusters", 13);

  @Test
  void aCanaryGoesFirstAndThenNoMoreThanTenAtOnce() {
    Scenarios.fleet("clusters", SIZE, index -> true);
    if (IS_BENCHMARK) {
      hopeless("a-hopeless");
    }
    ControlPlane plane = Planes.management();
    Cli cli = Cli.fresh().against(plane);

    Result result =
        IS_BENCHMARK
            ? cli.start("apply", "-o", "json").await(Duration.ofHours(1)).expectExit(1)
            : Applies.apply(InProcess.against(plane.kubeconfig())).expectExit(0);

    assertThat(result.json().findValuesAsString("outcome"))
        .filteredOn("cured"::equals)
        .hasSize(SIZE);
    List<Integer> held = leasesHeld(plane);
    assertThat(held)
        .startsWith(1, 0)
        .endsWith(0)
        .allMatch(count -> count <= 10)
        .anyMatch(count -> count > 1);
    if (IS_BENCHMARK) {
      System.out.printf(
          "%d clusters, from %s to %s, in %d requests%n",
          SIZE,
          result.json().at("/run/startedAt"),
          result.json().at("/run/finishedAt"),
          plane.audit().size());
    }
  }

  @Test
  void failuresStopTheRunAndTheNextBeginsWithWhoeverHasNotBeenTried() {
    List.of("a", "b").forEach(RebootedFleetIT::hopeless);
    Scenarios.rebooted("clusters", "c");
    ControlPlane plane = Planes.management();

    Result stopped =
        Applies.apply(
                InProcess.against(plane.kubeconfig()),
                "--max-failures",
                "2",
                "--verify-timeout",
                "300ms")
            .expectExit(1);
    assertThat(Applies.outcome(stopped, "clusters/c", "recovery/pod-stuck"))
        .startsWith("blocked: the run stopped");

    Result next =
        Applies.apply(
                InProcess.against(plane.kubeconfig()).later(Duration.ofMinutes(20)),
                "--max-changes",
                "1")
            .expectExit(0);
    assertThat(Applies.outcome(next, "clusters/c", "recovery/pod-stuck")).startsWith("cured");
    assertThat(next.json().at("/summary/changes").asInt()).isOne();
  }

  private static void hopeless(String name) {
    Hosted cluster = Scenarios.rebooted("clusters", name);
    Planes.management().kubelet().crashNewPods(cluster.controlPlaneNamespace());
  }

  /** How many Leases were held, each time that it changed. */
  private static List<Integer> leasesHeld(ControlPlane plane) {
    Set<String> held = new HashSet<>();
    List<Integer> counts = new ArrayList<>();
    for (AuditEntry entry : Applies.persisted(plane)) {
      if (entry.resource().equals("leases")
          && (entry.body().path("spec").has("holderIdentity")
              ? held.add(entry.namespace())
              : held.remove(entry.namespace()))) {
        counts.add(held.size());
      }
    }
    return counts;
  }
}
