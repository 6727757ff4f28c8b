package io.hcpreconciler.rules.recovery;

import static io.hcpreconciler.rules.recovery.Plane.KUBE;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.snapshot.Snapshots;
import org.junit.jupiter.api.Test;

class PodsMissingTest {
  @Test
  void anApiServerWithoutPodsExplainsThoseThatWaitForIt() {
    Plane plane = withoutPods(Plane.rebooted(), 0, 45);

    assertThat(plane.outline())
        .containsExactly(
            "pods-missing kube-apiserver",
            "pod-waiting ingress-operator < kube-apiserver",
            "pod-waiting openshift-apiserver < kube-apiserver");
    assertThat(plane.cause().evidence()).contains("exceeded quota");
    assertThat(plane.evictions()).isEmpty();
  }

  @Test
  void anyOtherDeploymentWithoutPodsIsReportedUnlessItWantsNone() {
    String status =
        "status: {replicas: 0, conditions: [{type: Available, status: 'False', lastTransitionTime: '%s'}]}"
            .formatted(Snapshots.minutesAgo(10));
    Plane plane = new Plane().withoutPods(Plane.INGRESS).editWorkload(Plane.INGRESS, status);

    assertThat(plane.outline()).containsExactly("pods-missing ingress-operator");
    assertThat(plane.editWorkload(Plane.INGRESS, "spec: {replicas: 0}").outline()).isEmpty();
  }

  @Test
  void podsThatWentAMomentAgoAreGivenTime() {
    assertThat(withoutPods(new Plane(), 0, 9).outline()).isEmpty();
  }

  @Test
  void podsThatOnlyTheInputLacksAreNotMissing() {
    assertThat(withoutPods(new Plane(), 3, 45).outline()).isEmpty();
  }

  private static Plane withoutPods(Plane plane, int inStatus, int minutes) {
    return plane
        .withoutPods(KUBE)
        .editWorkload(
            KUBE,
            """
            status:
              replicas: %d
              conditions:
              - {type: Available, status: 'False', lastTransitionTime: '%s'}
              - {type: ReplicaFailure, status: 'True', message: exceeded quota}
            """
                .formatted(inStatus, Snapshots.minutesAgo(minutes)));
  }
}
