package io.hcpreconciler.rules.placement;

import static io.hcpreconciler.rules.TestCluster.INFRA;
import static io.hcpreconciler.rules.TestCluster.LOAD_BALANCED;
import static io.hcpreconciler.rules.TestCluster.TAINTED;
import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.replicas;
import static io.hcpreconciler.rules.TestCluster.selecting;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What the ingress operator of 4.14 was seen to do, where the spec alone might suggest otherwise.
 */
class OperatorBehaviourTest {
  private static final String REMOTE =
      "{metadata: {labels: {node.openshift.io/remote-worker: ''}}}";
  private static final String ON_INFRA = selecting("node-role.kubernetes.io/infra: ''");
  private static final String BAD_ROUTES =
      "{spec: {routeSelector: {matchExpressions: [{key: type, operator: In}]}}}";
  private static final String BAD_BUFFERS =
      "{spec: {tuningOptions: {headerBufferMaxRewriteBytes: 32768}}}";
  private static final String SMALL = "{status: {allocatable: {cpu: 150m}}}";

  static Stream<Arguments> cases() {
    return Stream.of(
        arguments(
            "remote workers take no router",
            hosted().workers(3, REMOTE).node("worker-1").ingress(),
            "router-unschedulable default",
            "1 of 2 routers: 2 nodes have the label node.openshift.io/remote-worker"),
        arguments(
            "unless the default placement is the control plane",
            hosted()
                .workers(2, REMOTE, INFRA)
                .add(Input.INGRESS_CONFIG, "cluster", "{status: {defaultPlacement: ControlPlane}}")
                .ingress(ON_INFRA),
            "",
            ""),
        arguments("a router fits in 150m", hosted().workers(3, SMALL).ingress(), "", ""),
        arguments(
            "but not with its log sidecar",
            hosted()
                .workers(3, SMALL)
                .ingress("{spec: {logging: {access: {destination: {type: Container}}}}}"),
            "router-unschedulable default",
            "short of CPU"),
        arguments(
            "a shard with a taken domain takes no ports",
            hosted().workers(3).ingress("{spec: {domain: apps.test}}").shard("apps"),
            "ingress-not-admitted apps",
            "spec.domain is a duplicate"),
        arguments(
            "nor once it has been refused",
            hosted()
                .workers(3)
                .ingress()
                .shard("apps", conditions(1, "Admitted False Invalid conflicts with: default")),
            "ingress-not-admitted apps",
            "conflicts with: default"),
        arguments(
            "a shard without a domain gets the cluster's",
            hosted().workers(3).ingress().shard("apps", LOAD_BALANCED, "{spec: {domain: null}}"),
            "ingress-not-admitted apps",
            "It has no spec.domain"),
        arguments(
            "which the default controller gets too",
            hosted()
                .workers(3)
                .add(Input.INGRESS_CONFIG, "cluster", "{spec: {domain: apps.test}}")
                .ingress()
                .shard("apps", LOAD_BALANCED),
            "ingress-not-admitted apps",
            "spec.domain is a duplicate"),
        arguments(
            "no node can have an invalid label",
            hosted().workers(3).ingress(selecting("role: 'a, b'")),
            "router-selector-invalid default",
            "No label can have the value 'a, b'"),
        arguments(
            "no unpin reaches the routers of an invalid routeSelector",
            hosted().workers(3).ingress(selecting("kubernetes.io/hostname: worker-1"), BAD_ROUTES),
            "router-not-deployed default, router-pinned default",
            "until this is mended: in spec.routeSelector"),
        arguments(
            "nor does a toleration",
            hosted().workers(3, INFRA, TAINTED).ingress(ON_INFRA, BAD_ROUTES),
            "router-not-deployed default, router-unschedulable default",
            "until this is mended: in spec.routeSelector"),
        arguments(
            "nor those of a controller that is refused",
            hosted()
                .workers(3)
                .ingress(selecting("kubernetes.io/hostname: gone"), replicas(1), BAD_BUFFERS),
            "ingress-not-admitted default, router-unschedulable default",
            "until this is mended: the ingress operator does not admit"),
        arguments(
            "two controllers on the host network use up four nodes",
            hosted().workers(4).ingress().shard("apps"),
            "router-no-spare apps, router-no-spare default",
            "only 1 would after losing one node"),
        arguments("but not five", hosted().workers(5).ingress().shard("apps"), "", ""));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void itIsForeseenAndNotPatched(String name, TestCluster cluster, String findings, String words) {
    assertThat(
            cluster.findings().stream()
                .map(each -> each.rule().split("/", -1)[1] + " " + each.object().name())
                .sorted()
                .collect(Collectors.joining(", ")))
        .isEqualTo(findings);
    assertThat(cluster.findings()).allMatch(each -> each.remedy().patches().isEmpty());
    assertThat(cluster.findings().toString()).contains(words);
  }
}
