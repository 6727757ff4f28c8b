package io.hcpreconciler.rules.health;

import static io.hcpreconciler.rules.TestCluster.hosted;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class DeletionStalledTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("health/deletion-stalled")
        .row("under way", deleting(10, HYPERSHIFT), "")
        .row(
            "HyperShift's clean-up",
            deleting(180, HYPERSHIFT),
            "error HostedCluster demo has been deleting since 2026-01-05T00:00:00Z: HyperShift has not finished its clean-up")
        .row(
            "what holds that",
            deleting(180, HYPERSHIFT)
                .saying(170, "ValidAWSIdentityProvider False Invalid WebIdentityErr"),
            "error HostedCluster demo has been deleting since 2026-01-05T00:00:00Z: AWS refuses its OIDC identity provider, so its cloud resources cannot be removed: WebIdentityErr")
        .row(
            "another's finalizer",
            deleting(180, "openshift.io/destroy-cluster"),
            "error HostedCluster demo has been deleting since 2026-01-05T00:00:00Z: only the finalizer openshift.io/destroy-cluster holds it")
        .row(
            "a pool",
            hosted().pool("a", TestCluster.deleting(180, HYPERSHIFT)),
            "error NodePool a has been deleting since 2026-01-05T00:00:00Z: HyperShift has not finished its clean-up")
        .tests();
  }

  private static final String HYPERSHIFT = "hypershift.openshift.io/finalizer";

  @Test
  void nobodyIsToldToRemoveHyperShiftsFinalizer() {
    assertThat(deleting(180, HYPERSHIFT).finding("health/deletion-stalled").remedy().summary())
        .contains("leave the finalizer");
  }

  private static TestCluster deleting(int minutes, String finalizer) {
    return hosted().edit(Input.HOSTED_CLUSTER, "demo", TestCluster.deleting(minutes, finalizer));
  }
}
