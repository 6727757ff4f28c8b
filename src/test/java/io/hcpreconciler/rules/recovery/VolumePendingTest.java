package io.hcpreconciler.rules.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumePendingTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("recovery/volume-pending")
        .row(
            "no such class",
            claim("fast", UNBOUND).add(Input.STORAGE_CLASSES, "slow", "{}"),
            "error etcd has no volume: StorageClass fast does not exist on the management cluster")
        .row(
            "no default class",
            claim("", UNBOUND).none(Input.STORAGE_CLASSES),
            "error etcd has no volume: the management cluster has no default StorageClass")
        .row(
            "a provisioner that does not answer",
            claim("fast", UNBOUND).add(Input.STORAGE_CLASSES, "fast", "{}"),
            "error etcd has no volume: StorageClass fast provides no volume")
        .row(
            "classes that were not seen",
            claim("fast", UNBOUND).absent(Input.STORAGE_CLASSES),
            "error etcd has no volume: StorageClass fast provides no volume")
        .row(
            "a claim that waits for its pod",
            claim("fast", "Insufficient cpu").add(Input.STORAGE_CLASSES, "fast", "{}"),
            "")
        .tests();
  }

  @ParameterizedTest
  @CsvSource({
    "fast,  False, slow,      '',   slow",
    "fast,  False, slow local, slow, slow",
    "fast,  False, slow local, '',   ''",
    "fast,  True,  slow,      '',   ''",
    "other, False, slow,      '',   ''"
  })
  void aClusterThatNeverStartedGetsTheClassThatCouldBeMeant(
      String asked, String available, String classes, String marked, String chosen) {
    TestCluster built =
        claim("fast", UNBOUND)
            .edit(
                Input.HOSTED_CLUSTER,
                "demo",
                "{spec: {etcd: {managed: {storage: {persistentVolume: {storageClassName: %s}}}}}}"
                    .formatted(asked),
                TestCluster.conditions(30, "Available " + available + " Any"));
    for (String name : classes.split(" ", -1)) {
      built.add(
          Input.STORAGE_CLASSES,
          name,
          "{metadata: {annotations: {storageclass.kubernetes.io/is-default-class: '%s'}}}"
              .formatted(name.equals(marked)));
    }

    assertThat(String.join("", TestCluster.writes(built.finding("recovery/volume-pending"))))
        .isEqualTo(
            chosen.isEmpty()
                ? ""
                : "demo replace /spec/etcd/managed/storage/persistentVolume/storageClassName \""
                    + chosen
                    + "\"");
  }

  private static final String UNBOUND = "pod has unbound immediate PersistentVolumeClaims";

  private static TestCluster claim(String storageClass, String schedulerSays) {
    return TestCluster.of(new Plane().unschedulable(Plane.ETCD, 30, schedulerSays).cluster())
        .add(
            Input.CONTROL_PLANE_CLAIMS,
            "data-etcd-0",
            "{spec: {storageClassName: '%s'}, status: {phase: Pending}}".formatted(storageClass));
  }
}
