package io.hcpreconciler.rules.placement;

import static io.hcpreconciler.rules.TestCluster.INFRA;
import static io.hcpreconciler.rules.TestCluster.LOAD_BALANCED;
import static io.hcpreconciler.rules.TestCluster.SINGLE_REPLICA;
import static io.hcpreconciler.rules.TestCluster.TAINTED;
import static io.hcpreconciler.rules.TestCluster.hosted;
import static io.hcpreconciler.rules.TestCluster.replicas;
import static io.hcpreconciler.rules.TestCluster.selecting;
import static io.hcpreconciler.rules.TestCluster.writes;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.NodeFit;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RouterPinnedTest {
  private static final String RULE = "placement/router-pinned";
  private static final String PIN = selecting("kubernetes.io/hostname: worker-1");

  @Test
  void aPinThatIsTheOnlyLabelGoesWithItsSelector() {
    TestCluster built =
        hosted().workers(3).ingress(PIN).router("default", "worker-1").pendingRouter(0);

    Finding finding = built.cause(RULE);

    assertThat(built.outline()).containsExactly("error placement/router-pinned default");
    assertThat(finding.message()).isEqualTo("2 routers are pinned to worker-1, where only 1 fits");
    assertThat(finding.nodes())
        .extracting(NodeFit::reason)
        .containsExactly(
            "takes 1 router, then ports 80, 443 and 1936 are taken",
            "not selected",
            "not selected");
    assertThat(writes(finding)).containsExactly("default remove /spec/nodePlacement/nodeSelector");
    assertThat(finding.remedy().mode()).isEqualTo(Remedy.Mode.REVIEW);
    assertThat(finding.remedy().proof()).isEqualTo("2 of 2 routers fit on 3 nodes");
    assertThat(finding.remedy().risk()).contains("*.apps", "worker-1", "replicas: 1");
  }

  @Test
  void theRestOfTheSelectorStays() {
    TestCluster built =
        hosted()
            .workers(3, INFRA)
            .node("app")
            .shard("edge", PIN, selecting("node-role.kubernetes.io/infra: ''"), replicas(3));

    assertThat(writes(built.cause(RULE)))
        .containsExactly(
            "edge remove /spec/nodePlacement/nodeSelector/matchLabels/kubernetes.io~1hostname");
    assertThat(built.cause(RULE).remedy().proof())
        .isEqualTo("3 of 3 routers of edge fit on 3 nodes");
  }

  @Test
  void aPinWrittenAsAnExpressionIsOneToo() {
    TestCluster built =
        hosted()
            .workers(3)
            .ingress(
                selecting("kubernetes.io/os: linux"),
                "{spec: {nodePlacement: {nodeSelector: {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [worker-2]}]}}}}");

    assertThat(writes(built.cause(RULE)))
        .containsExactly("default remove /spec/nodePlacement/nodeSelector/matchExpressions/0");
  }

  @Test
  void thePatchFailsOnceSomebodyHasChangedWhatItReliesOn() {
    TestCluster built = hosted().workers(3).ingress(PIN);
    List<Step.Patch> steps = List.of((Step.Patch) built.cause(RULE).remedy().steps().get(0));

    assertThat(Projection.apply(steps, built.cluster())).isPresent();
    assertThat(Projection.apply(steps, built.ingress(PIN, replicas(1)).cluster())).isEmpty();
    assertThat(
            Projection.apply(
                steps, built.ingress(selecting("kubernetes.io/hostname: worker-2")).cluster()))
        .isEmpty();
  }

  @Test
  void theProofJudgesTheSpecAndNotTheStaleDeployment() {
    TestCluster built =
        hosted()
            .workers(3)
            .ingress(PIN)
            .pendingRouter(90)
            .add(Input.ROUTER_DEPLOYMENTS, "router-default", deployment(""));

    assertThat(built.cause(RULE).remedy().proof()).isEqualTo("2 of 2 routers fit on 3 nodes");
  }

  @Test
  void aPinToANodeThatIsGoneSaysSo() {
    assertThat(
            hosted()
                .workers(3)
                .ingress(selecting("kubernetes.io/hostname: old"))
                .cause(RULE)
                .message())
        .isEqualTo("2 routers are pinned to old, which is not a node of this cluster");
  }

  @Test
  void anUpgradeIsNoExcuseAndLosingTheLastSpareIsARisk() {
    assertThat(hosted().upgrading(5).workers(3).ingress(PIN).outline())
        .containsExactly("error placement/router-pinned default");
    assertThat(hosted().workers(2).ingress(PIN).cause(RULE).remedy().risk())
        .contains("placement/router-no-spare");
  }

  static Map<String, TestCluster> unprovable() {
    return Map.of(
        "one worker", hosted().workers(1).ingress(PIN),
        "one worker, upgrading", hosted().upgrading(5).workers(1).ingress(PIN),
        "the others are tainted", hosted().workers(3, TAINTED).node("worker-1").ingress(PIN),
        "the pods could not be read", hosted().workers(3).ingress(PIN).forbidden(Input.PODS),
        "an unknown constraint",
            hosted()
                .workers(3)
                .ingress(PIN)
                .add(
                    Input.ROUTER_DEPLOYMENTS, "router-default", deployment("schedulerName: own,")));
  }

  @Test
  void noPatchIsOfferedWithoutAProof() {
    unprovable()
        .forEach(
            (why, built) ->
                assertThat(built.cause(RULE).remedy().mode())
                    .as(why)
                    .isEqualTo(Remedy.Mode.MANUAL));
  }

  @Test
  void aDeliberatePinIsNoFinding() {
    assertThat(hosted().workers(3).ingress(PIN, replicas(1)).outline()).isEmpty();
    assertThat(
            hosted()
                .infrastructure(SINGLE_REPLICA)
                .workers(3)
                .ingress(PIN, "{spec: {replicas: null}}")
                .outline())
        .isEmpty();
    assertThat(
            hosted()
                .infrastructure(SINGLE_REPLICA)
                .workers(3)
                .shard("inner", PIN, LOAD_BALANCED)
                .outline())
        .isEmpty();
  }

  private static String deployment(String more) {
    return "{spec: {template: {spec: {%s nodeSelector: {kubernetes.io/hostname: worker-1}, containers: [{name: router}]}}}}"
        .formatted(more);
  }
}
