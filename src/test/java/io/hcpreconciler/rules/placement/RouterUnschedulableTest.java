package io.hcpreconciler.rules.placement;

import static io.hcpreconciler.rules.TestCluster.CORDONED;
import static io.hcpreconciler.rules.TestCluster.INFRA;
import static io.hcpreconciler.rules.TestCluster.LOAD_BALANCED;
import static io.hcpreconciler.rules.TestCluster.NOT_READY;
import static io.hcpreconciler.rules.TestCluster.SINGLE_REPLICA;
import static io.hcpreconciler.rules.TestCluster.TAINTED;
import static io.hcpreconciler.rules.TestCluster.conditions;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.replicas;
import static io.hcpreconciler.rules.TestCluster.selecting;
import static io.hcpreconciler.rules.TestCluster.standalone;
import static io.hcpreconciler.rules.TestCluster.writes;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Node;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RouterUnschedulableTest {
  private static final String RULE = "placement/router-unschedulable";
  private static final String ON_INFRA = selecting("node-role.kubernetes.io/infra: ''");

  static Stream<Arguments> shortfalls() {
    return Stream.of(
        Arguments.of(
            "No node can take the 2 routers: the selector matches no node",
            hosted().workers(3).ingress(ON_INFRA)),
        Arguments.of(
            "There is room for only 1 of 2 routers of edge: the selector matches only 1 node",
            hosted().workers(3).node("infra", INFRA).shard("edge", ON_INFRA, LOAD_BALANCED)),
        Arguments.of(
            "No node can take the 2 routers: 3 nodes are tainted",
            hosted().workers(3, TAINTED).ingress()),
        Arguments.of(
            "There is room for only 1 of 3 routers: 1 node is NotReady and 1 node is cordoned",
            hosted().workers(1).node("b", CORDONED).node("c", NOT_READY).ingress(replicas(3))),
        Arguments.of(
            "No node can take the 2 routers: 3 nodes are short of CPU, memory or pod slots",
            hosted().workers(3, "{status: {allocatable: {memory: 200Mi}}}").ingress()),
        Arguments.of(
            "There is room for only 1 of 2 routers: 1 node is short of CPU, memory or pod slots",
            hog(hosted().workers(2).ingress(), 2_000_001_000, "Running")),
        Arguments.of(
            "No node can take the 2 routers: the cluster has no nodes",
            hosted().pool("a", replicas(2)).ingress()));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("shortfalls")
  void saysWhyTheRoutersFallShort(String message, TestCluster built) {
    Finding finding = built.cause(RULE);

    assertThat(finding.message()).isEqualTo(message);
    assertThat(finding.severity()).isEqualTo(Severity.ERROR);
    assertThat(finding.remedy().mode()).isEqualTo(Remedy.Mode.MANUAL);
    assertThat(finding.remedy().instructions()).isNotEmpty();
  }

  static Stream<Arguments> nearMisses() {
    String tolerating =
        "{spec: {nodePlacement: {tolerations: [{key: dedicated, operator: Exists}]}}}";
    return Stream.of(
        Arguments.of("healthy", hosted().workers(3).ingress()),
        Arguments.of(
            "dedicated infra nodes",
            hosted()
                .workers(3)
                .node("i1", INFRA, TAINTED)
                .node("i2", INFRA, TAINTED)
                .ingress(ON_INFRA, tolerating)),
        Arguments.of(
            "a rollout within its deadline",
            hosted().workers(3).ingress().router("default", "worker-1").pendingRouter(9)),
        Arguments.of(
            "scaled to zero", hosted().pool("a", replicas(0)).ingress().pendingRouter(600)),
        Arguments.of(
            "draining on the way to zero",
            hosted().pool("a", replicas(0)).workers(1, CORDONED).ingress()),
        Arguments.of("no routers wanted", hosted().workers(1).ingress(ON_INFRA, replicas(0))),
        Arguments.of(
            "a controller being deleted",
            hosted().workers(1).ingress("{metadata: {deletionTimestamp: '2026-01-05T02:00:00Z'}}")),
        Arguments.of("upgrading", hosted().upgrading(59).workers(2, CORDONED).ingress()),
        Arguments.of(
            "single replica",
            hosted().infrastructure(SINGLE_REPLICA).workers(1).ingress("{spec: {replicas: null}}")),
        Arguments.of(
            "one of three nodes is drained", hosted().workers(2).node("c", CORDONED).ingress()),
        Arguments.of(
            "a completed Job pod",
            hog(hosted().workers(1).ingress(replicas(1)), 2_000_001_000, "Succeeded")),
        Arguments.of(
            "a pod that gives way", hog(hosted().workers(1).ingress(replicas(1)), 0, "Running")),
        Arguments.of(
            "placed on the control plane by default",
            standalone()
                .add(Input.INGRESS_CONFIG, "cluster", "{status: {defaultPlacement: ControlPlane}}")
                .ingress("{spec: {nodePlacement: {tolerations: [{operator: Exists}]}}}")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("nearMisses")
  void staysSilent(String name, TestCluster built) {
    assertThat(built.outline()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"2, false", "61, true"})
  void aPoolsUpdateMayDrainANodeForAWhile(int minutes, boolean reported) {
    TestCluster built =
        hosted()
            .pool(
                "a",
                replicas(2),
                "{status: {replicas: 2}}",
                TestCluster.conditions(minutes, "UpdatingVersion True AsExpected"))
            .workers(1)
            .node("b", CORDONED)
            .ingress();

    assertThat(built.said(RULE).startsWith("error")).isEqualTo(reported);
  }

  @Test
  void excusesExpire() {
    assertThat(hosted().upgrading(61).workers(2, CORDONED).ingress().cause(RULE).severity())
        .isEqualTo(Severity.ERROR);
    assertThat(hosted().workers(3).ingress().pendingRouter(10).cause(RULE).message())
        .isEqualTo("The scheduler has refused a router of default since 2026-01-05T02:50:00Z");
  }

  @Test
  void aRouterThatNothingGaveWayToNamesTheFullNode() {
    Finding finding =
        hog(hosted().workers(2).ingress().pendingRouter(30), 0, "Running").cause(RULE);

    assertThat(finding.nodes().get(0).reason()).isEqualTo("short of cpu: 50m free, 100m needed");
  }

  @Test
  void aCordonUnderRunningRoutersIsOnlyAWarning() {
    TestCluster built =
        hosted()
            .workers(1)
            .node("b", CORDONED)
            .ingress()
            .router("default", "worker-1")
            .router("default", "b");

    assertThat(built.outline()).containsExactly("warning placement/router-unschedulable default");
  }

  @Test
  void aForgottenTolerationForSelectedNodesIsPatched() {
    Finding finding = hosted().workers(3, INFRA, TAINTED).ingress(ON_INFRA).cause(RULE);

    assertThat(writes(finding))
        .containsExactly(
            "default add /spec/nodePlacement/tolerations [{\"key\":\"dedicated\",\"operator\":\"Equal\",\"value\":\"edge\",\"effect\":\"NoSchedule\"}]");
    assertThat(finding.remedy().proof()).isEqualTo("2 of 2 routers fit on 3 nodes");
  }

  @Test
  void theTaintsOfMastersAndOfSickNodesAreNeverTolerated() {
    String pressure =
        "{spec: {taints: [{key: node.kubernetes.io/disk-pressure, effect: NoSchedule}]}}";

    assertThat(writes(standalone().ingress(selecting(Node.MASTER + ": ''")).cause(RULE))).isEmpty();
    assertThat(writes(hosted().workers(3, INFRA, pressure).ingress(ON_INFRA).cause(RULE)))
        .isEmpty();
  }

  @Test
  void oneRouterIsUnpinnedOnlyFromANodeThatIsGone() {
    String pin = selecting("kubernetes.io/hostname: edge");

    assertThat(writes(hosted().workers(3).ingress(pin, replicas(1)).cause(RULE)))
        .containsExactly("default remove /spec/nodePlacement/nodeSelector");
    assertThat(hosted().workers(3).node("edge", NOT_READY).ingress(pin, replicas(1)).outline())
        .containsExactly(
            "error health/node-not-ready edge",
            "error " + RULE + " default <- health/node-not-ready");
  }

  @Test
  void aHostileLabelReachesNoCommand() {
    assertThat(
            hosted()
                .workers(3)
                .ingress(selecting("a: '$(reboot)'"))
                .cause("placement/router-selector-invalid")
                .remedy()
                .instructions())
        .noneMatch(line -> line.contains("reboot"));
  }

  static Stream<Arguments> doubts() {
    String starting =
        "{metadata: {creationTimestamp: '%s'}, status: {phase: Provisioned}}"
            .formatted(Snapshots.minutesAgo(5));
    return Stream.of(
        Arguments.of(
            "still starting",
            hosted()
                .pool("a", replicas(2), conditions(5, "Ready False WaitingForAvailableMachines"))
                .ingress()),
        Arguments.of(
            "still starting",
            standalone().runningSet("a", 1).set("b", 1).machine("b", "b-1", starting).ingress()),
        Arguments.of("only the NodePools could tell", hosted().ingress()),
        Arguments.of(
            "no spec.replicas",
            standalone()
                .absent(Input.INFRASTRUCTURE)
                .workers(1)
                .ingress("{spec: {replicas: null}}")),
        Arguments.of(
            "does not cover a runtime class",
            hosted()
                .workers(1)
                .ingress()
                .add(
                    Input.ROUTER_DEPLOYMENTS,
                    "router-default",
                    "{spec: {template: {spec: {runtimeClassName: kata, containers: [{}]}}}}")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("doubts")
  void saysWhenItCannotTell(String reason, TestCluster built) {
    assertThat(built.outline()).isEmpty();
    assertThat(built.unchecked(RULE)).contains(reason);
  }

  private static TestCluster hog(TestCluster built, int priority, String phase) {
    return built.add(
        Input.PODS,
        "hog",
        "{spec: {nodeName: worker-1, priority: %d, containers: [{resources: {requests: {cpu: 3950m}}}]}, status: {phase: %s}}"
            .formatted(priority, phase));
  }
}
