package io.hcpreconciler.rules.placement;

import static io.hcpreconciler.rules.TestCluster.LOAD_BALANCED;
import static io.hcpreconciler.rules.TestCluster.SINGLE_REPLICA;
import static io.hcpreconciler.rules.TestCluster.replicas;

import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class RouterEvictedTest {
  @TestFactory
  Stream<DynamicTest> whatItSays() {
    return new Table("placement/router-evicted")
        .row(
            "two on one node",
            single(1).ingress(LOAD_BALANCED),
            "warning 2 routers share 1 node, so the ingress operator evicts one about every minute")
        .row("one router", single(1).ingress(LOAD_BALANCED, replicas(1)), "")
        .row("a node for each", single(2).ingress(LOAD_BALANCED), "")
        .row("a shard", single(1).shard("inner", LOAD_BALANCED), "")
        .row("routers that cannot share", single(1).ingress(), "")
        .tests();
  }

  private static TestCluster single(int workers) {
    return TestCluster.hosted().infrastructure(SINGLE_REPLICA).workers(workers);
  }
}
