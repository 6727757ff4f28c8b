package io.hcpreconciler.objects;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.snapshot.Snapshots;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PodTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ReplicaSet  | dns-operator-5d8f | pod-template-hash: 5d8f | Deployment  | dns-operator
          ReplicaSet  | dns-operator-5d8f | app: dns-operator       | Deployment  | dns-operator
          ReplicaSet  | dns-operator      | app: dns-operator       | ReplicaSet  | dns-operator
          StatefulSet | etcd              | app: etcd               | StatefulSet | etcd
          """)
  void theOwnerIsTheWorkloadThatAPersonKnows(
      String kind, String name, String label, String ownerKind, String ownerName) {
    Pod pod =
        pod(
            "metadata: {labels: {%s}, ownerReferences: [{kind: %s, name: %s, controller: true}]}"
                .formatted(label, kind, name));

    assertThat(pod.owner()).contains(new Pod.Owner(ownerKind, ownerName));
  }

  @Test
  void anOwnerThatIsNoControllerWouldNotReplaceIt() {
    assertThat(pod("metadata: {ownerReferences: [{kind: ReplicaSet, name: a}]}").owner()).isEmpty();
  }

  @Test
  void restartsOfInitContainersCountToo() {
    assertThat(
            pod("status: {initContainerStatuses: [{restartCount: 2}], containerStatuses: [{restartCount: 3}, {}]}")
                .restarts())
        .isEqualTo(5);
  }

  private static Pod pod(String yaml) {
    return new Pod(Snapshots.resource(Api.MANAGEMENT, Kind.POD, yaml));
  }
}
