package io.hcpreconciler.rules.placement;

import static io.hcpreconciler.rules.TestCluster.CORDONED;
import static io.hcpreconciler.rules.TestCluster.INFRA;
import static io.hcpreconciler.rules.TestCluster.TAINTED;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.selecting;
import static io.hcpreconciler.rules.TestCluster.writes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** No patch takes the routers off the nodes that DNS leads to. */
class RouterPatchesTest {
  private static final String UNPIN = "default remove /spec/nodePlacement/nodeSelector";
  private static final String ONE = "default add /spec/replicas 1";
  private static final String TOLERATE = "default add /spec/nodePlacement/tolerations";
  private static final String NONE = "DNS leads to worker-1";

  static Stream<Arguments> cases() {
    return Stream.of(
        arguments("no lookup", pinned(3), UNPIN),
        arguments("no answer", answer(pinned(3), ""), UNPIN),
        arguments("a load balancer", answer(pinned(3), "198.51.100.7"), UNPIN),
        arguments("the pin alone", pinned(3).resolvingTo("worker-1"), ONE),
        arguments("the pin alone, of two workers", pinned(2).resolvingTo("worker-1"), ONE),
        arguments("the only worker", pinned(1).resolvingTo("worker-1"), ONE),
        arguments(
            "the pin, in another spelling",
            answer(pinned(3), "'2001:db8::1'")
                .node(
                    "worker-1",
                    "{status: {addresses: [{type: ExternalIP, address: '2001:DB8:0::01'}]}}"),
            ONE),
        arguments("two of three", pinned(3).resolvingTo("worker-1", "worker-2"), UNPIN),
        arguments("two of four", pinned(4).resolvingTo("worker-1", "worker-2"), ONE),
        arguments("a node without a router", pinned(3).resolvingTo("worker-2"), UNPIN),
        arguments(
            "the pin, which is cordoned",
            pinned(3).node("worker-1", CORDONED).resolvingTo("worker-1"),
            NONE),
        arguments("a move, with no lookup", moving(), TOLERATE),
        arguments("a move to where DNS leads", moving().resolvingTo("a", "b"), TOLERATE),
        arguments("a move away from it", moving().resolvingTo("worker-1"), NONE));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void thePatchFollowsDns(String name, TestCluster cluster, String expected) {
    Finding finding = cluster.report().causes().get(0);

    assertThat(writes(finding).isEmpty() ? finding.remedy().instructions() : writes(finding))
        .first()
        .asString()
        .startsWith(expected);
  }

  @Test
  void keepingThePinSaysWhyAndHowToGetHighAvailability() {
    Finding finding = pinned(3).resolvingTo("worker-1").cause("placement/router-pinned");

    assertThat(finding.evidence())
        .contains("canary.apps.test resolves to 192.0.2.1, which leads to worker-1");
    assertThat(finding.remedy().summary())
        .isEqualTo("Keep the pin and run 1 router, since DNS leads to worker-1");
    assertThat(finding.remedy().proof()).isEqualTo("1 of 1 router fits on 1 node");
    assertThat(finding.remedy().risk()).contains("high availability", "replicas back to 2");
  }

  private static TestCluster pinned(int workers) {
    return hosted()
        .workers(workers)
        .ingress(selecting("kubernetes.io/hostname: worker-1"))
        .router("default", "worker-1")
        .pendingRouter(30);
  }

  private static TestCluster moving() {
    return hosted()
        .workers(2)
        .node("a", INFRA, TAINTED)
        .node("b", INFRA, TAINTED)
        .ingress(selecting("node-role.kubernetes.io/infra: ''"))
        .router("default", "worker-1")
        .pendingRouter(30);
  }

  private static TestCluster answer(TestCluster cluster, String address) {
    return cluster.add(Input.DNS_ANSWERS, "default", "{host: a, addresses: [" + address + "]}");
  }
}
