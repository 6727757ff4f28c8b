package io.hcpreconciler.rules.recovery;

import static io.hcpreconciler.rules.recovery.Plane.CRASHING;
import static io.hcpreconciler.rules.recovery.Plane.KUBE;
import static io.hcpreconciler.rules.recovery.Plane.OPENSHIFT;
import static io.hcpreconciler.rules.recovery.Plane.RUNNING;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Severity;
import org.junit.jupiter.api.Test;

class NodeLostTest {
  @Test
  void aLostNodeExplainsItsPodsWhateverTheyLastReported() {
    Plane plane =
        new Plane()
            .node("node-2", false, 30)
            .terminate(KUBE + "-2", 25)
            .run(OPENSHIFT + "-2", false, 30, RUNNING)
            .edit(OPENSHIFT + "-2", "status: {phase: Unknown}");

    assertThat(plane.outline())
        .containsExactlyInAnyOrder(
            "node-lost node-2",
            "pod-stuck etcd < node-2",
            "pod-stuck kube-apiserver < node-2",
            "pod-stuck openshift-apiserver < node-2");
    assertThat(plane.cause().severity()).isEqualTo(Severity.WARNING);
    assertThat(plane.cause().remedy().instructions())
        .anyMatch(line -> line.contains("etcd member"));
    assertThat(plane.evictions()).isEmpty();
  }

  @Test
  void itIsAnErrorWhereItTakesAComponentDown() {
    assertThat(new Plane().node("node-0", false, 30).cause().severity()).isEqualTo(Severity.ERROR);
  }

  @Test
  void twoLostNodesAreTheOnlyCausesOfAWholeOutage() {
    Plane plane =
        new Plane()
            .node("node-1", false, 30)
            .node("node-2", false, 30)
            .run(KUBE + "-0", false, 30, CRASHING);

    assertThat(plane.outline()).contains("etcd-quorum-lost etcd < node-1");
    assertThat(plane.report().causes())
        .extracting(f -> f.object().name())
        .containsExactly("node-1", "node-2");
  }

  @Test
  void podsOnOtherNodesKeepTheirOwnRemedy() {
    assertThat(Plane.rebooted().node("node-2", false, 30).evictions())
        .containsExactly("openshift-apiserver-0", "openshift-apiserver-1");
  }

  @Test
  void aNodeThatIsGoneIsReportedOnTheHostedCluster() {
    Finding cause = new Plane().withoutNode("node-2").terminate(KUBE + "-2", 25).cause();

    assertThat(cause.message()).isEqualTo("Node node-2 is gone, and strands 1 control plane pod");
    assertThat(cause.object().kind()).isEqualTo("HostedCluster");
  }

  @Test
  void aRebootingNodeOrOneThatTheInputLacksIsNotLost() {
    assertThat(new Plane().node("node-2", false, 9).outline()).isEmpty();
    assertThat(new Plane().withoutNode("node-2").outline()).isEmpty();
  }
}
