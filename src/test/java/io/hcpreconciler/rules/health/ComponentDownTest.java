package io.hcpreconciler.rules.health;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.rules.recovery.Plane;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ComponentDownTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("health/component-down")
        .row(
            "too early for a restart",
            crashing(Plane.OPENSHIFT, 4),
            "warning openshift-apiserver has no Ready pod")
        .row("the recovery rules have it", crashing(Plane.OPENSHIFT, 45), "")
        .row("one pod of three", crashing(Plane.OPENSHIFT + "-0", 4), "")
        .row("restarted by an upgrade", crashing(Plane.OPENSHIFT, 1).upgrading(5), "")
        .row(
            "down in an upgrade",
            crashing(Plane.OPENSHIFT, 15).upgrading(20),
            "error openshift-apiserver has no Ready pod")
        .tests();
  }

  private static TestCluster crashing(String which, int minutes) {
    return TestCluster.of(new Plane().run(which, false, minutes, Plane.CRASHING).cluster());
  }
}
