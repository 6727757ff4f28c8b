package io.hcpreconciler.rules.recovery;

import static io.hcpreconciler.rules.recovery.Plane.CRASHING;
import static io.hcpreconciler.rules.recovery.Plane.ETCD;
import static io.hcpreconciler.rules.recovery.Plane.KUBE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Severity;
import org.junit.jupiter.api.Test;

class EtcdQuorumLostTest {
  @Test
  void lostQuorumExplainsTheWholeChainAndNothingIsEvicted() {
    Plane plane =
        Plane.rebooted()
            .hold(KUBE, 45, CRASHING)
            .hold("etcd-0", 45, CRASHING)
            .hold("etcd-1", 45, CRASHING);

    assertThat(plane.outline())
        .containsExactly(
            "etcd-quorum-lost etcd",
            "pod-stuck etcd < etcd",
            "pod-waiting ingress-operator < etcd",
            "pod-waiting kube-apiserver < etcd",
            "pod-waiting openshift-apiserver < etcd");
    assertThat(plane.cause().message())
        .isEqualTo("etcd has lost quorum, with 1 of 3 pods Ready where it needs 2");
    assertThat(plane.evictions()).isEmpty();
  }

  @Test
  void theRemedySaysWhatAilsEachMember() {
    Plane plane =
        new Plane().hold("etcd-0", 45, Plane.waiting("ErrImagePull")).hold("etcd-1", 45, CRASHING);

    assertThat(plane.cause().remedy().instructions())
        .anyMatch(line -> line.contains("pull secret") && line.endsWith("describe pod/etcd-0"))
        .anyMatch(line -> line.contains("logs pod/etcd-1"));
  }

  @Test
  void aSingleMemberIsItsOwnQuorum() {
    Plane plane = new Plane().without(ETCD).add(ETCD, 1);

    assertThat(plane.outline()).isEmpty();
    assertThat(plane.hold(ETCD, 45, CRASHING).cause().rule())
        .isEqualTo("recovery/etcd-quorum-lost");
  }

  @Test
  void oneMemberOfThreeIsAWarningAndHoldsNoEvictionBack() {
    Plane plane = Plane.rebooted().hold("etcd-2", 45, CRASHING);

    assertThat(plane.report().causes())
        .extracting(Finding::rule, f -> f.object().name(), Finding::severity)
        .containsExactly(
            tuple("recovery/pod-stuck", Plane.OPENSHIFT, Severity.ERROR),
            tuple("recovery/pod-stuck", ETCD, Severity.WARNING));
    assertThat(plane.evictions()).hasSize(3).noneMatch(pod -> pod.startsWith(ETCD));
  }

  @Test
  void membersThatAreRestartingAreGivenTime() {
    assertThat(new Plane().hold(ETCD, 9, CRASHING).outline()).isEmpty();
  }

  @Test
  void absentMembersCountOnlyIfTheStatefulSetAgrees() {
    Plane plane = new Plane().withoutPods("etcd-1").withoutPods("etcd-2");

    assertThat(plane.outline()).isEmpty();
    assertThat(plane.editWorkload(ETCD, "status: {replicas: 1}").outline())
        .containsExactly("etcd-quorum-lost etcd");
  }

  @Test
  void anEtcdScaledToZeroIsLeftAlone() {
    assertThat(new Plane().withoutPods(ETCD).editWorkload(ETCD, "spec: {replicas: 0}").outline())
        .isEmpty();
  }
}
