package io.hcpreconciler.rules.health;

import static io.hcpreconciler.rules.TestCluster.hosted;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class RoutersDownTest {
  @TestFactory
  Stream<DynamicTest> table() {
    return new Table("health/routers-down")
        .row(
            "one is Ready",
            hosted().workers(2).ingress().router("default", "worker-1").pendingRouter(30),
            "")
        .row(
            "none is",
            hosted().workers(2).ingress().pendingRouter(30),
            "error No default router is Ready, so the console, logins and every Route are down")
        .row(
            "only a shard's is",
            hosted().workers(2).ingress().router("edge", "worker-1").pendingRouter(30),
            "error No default router is Ready, so the console, logins and every Route are down")
        .row(
            "none is wanted",
            hosted()
                .workers(2)
                .ingress(TestCluster.replicas(0), "{status: {availableReplicas: 0}}"),
            "")
        .row(
            "no workers are wanted",
            hosted().pool("a", TestCluster.replicas(0)).ingress().pendingRouter(30),
            "")
        .tests();
  }
}
