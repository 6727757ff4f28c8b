package io.hcpreconciler.apply;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.store.Database;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The five periods after an unpin, by a clock that only pauses move. */
class CanaryWatchTest {
  private static final Permission UNPINNING =
      new Permission.Allowed(List.of("placement"), Set.of());
  private static final String PIN = TestCluster.selecting("kubernetes.io/hostname: worker-1");

  private final Database database = Database.temporary();
  private final TestCluster guest = TestCluster.standalone().workers(3);
  private final FakeCluster cluster = new FakeCluster(guest::cluster, step -> moveRouters());
  private String canary = "True";

  @AfterEach
  void close() {
    database.close();
  }

  @ParameterizedTest
  @CsvSource({
    "True,  True,    300, cured,       1",
    "True,  False,   300, rolled-back, 2",
    "True,  False,   345, rolled-back, 2",
    "True,  Unknown, 30,  rolled-back, 2",
    "False, False,   0,   cured,       1"
  })
  void aCanaryThatPassedMustGoOnPassing(
      String before, String after, int seconds, String outcome, int writes) {
    Remedy remedy = unpin(before, after, seconds);

    assertThat(remedy.outcome().kebab()).as(remedy.reason()).isEqualTo(outcome);
    assertThat(cluster.writes).hasSize(writes);
  }

  @Test
  void whatTookIngressDownIsNotTriedAgainEvenWithAnotherState() {
    assertThat(unpin("True", "False", 300).givenUp()).isTrue();
    cluster.pass(Duration.ofMinutes(20));

    try (Database fresh = Database.temporary()) {
      assertThat(remedy(cluster.apply(fresh, UNPINNING)).givenUp()).isTrue();
    }
    assertThat(cluster.writes).hasSize(2);
  }

  private Remedy unpin(String before, String after, int seconds) {
    canary = before;
    moveRouters();
    cluster.meanwhile =
        elapsed -> {
          if (elapsed.toSeconds() >= seconds && cluster.writes.size() == 1) {
            guest.edit(Input.INGRESS_CONTROLLERS, "default", saying(after));
          }
        };
    return remedy(cluster.apply(database, UNPINNING));
  }

  /** As each write leaves them: pinned before the patch, and again after its rollback. */
  private void moveRouters() {
    guest.none(Input.ROUTER_PODS).absent(Input.ROUTER_DEPLOYMENTS);
    if (cluster.writes.size() == 1) {
      guest
          .ingress(saying(canary), "{spec: {nodePlacement: {}}}")
          .router("default", "worker-2")
          .router("default", "worker-3")
          .add(Input.ROUTER_DEPLOYMENTS, "router-default", TestCluster.replicas(2));
    } else {
      guest.ingress(PIN, saying(canary)).router("default", "worker-1").pendingRouter(30);
    }
  }

  private static String saying(String status) {
    return TestCluster.conditions(1, "CanaryChecksSucceeding " + status + " Checked");
  }

  private static Remedy remedy(ClusterReport report) {
    return report.findings().stream()
        .filter(each -> each.rule().equals("placement/router-pinned"))
        .findFirst()
        .orElseThrow()
        .remedy();
  }
}
