package io.hcpreconciler.rules.publishing;

import static io.hcpreconciler.rules.TestCluster.selecting;
import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.evidence.Sightings;
import io.hcpreconciler.finding.Health;
import io.hcpreconciler.rules.Fixtures;
import io.hcpreconciler.rules.Table;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouterNotDeployedTest {
  private static final String RULE = "publishing/router-not-deployed";
  private static final String DIFFERS =
      " The Deployment router-default does not follow its IngressController: it ";
  private static final String LINUX = selecting("kubernetes.io/os: linux");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          replicas: 1                                                                | has 2 replicas, not 1
          nodePlacement: {nodeSelector: {}}                                          | not every node
          nodePlacement: {tolerations: [{key: a, operator: Exists}]}                 | has other tolerations
          endpointPublishingStrategy: {hostNetwork: {httpPort: 8080}}                | has other host ports
          logging: {access: {destination: {type: Container}}}                        | lacks the access log
          routeSelector: {matchExpressions: [{key: a, operator: In}]}                | a In needs values
          routeSelector: {matchExpressions: [{key: a, operator: Exists, values: [b]}]} | a Exists takes no values
          namespaceSelector: {matchExpressions: [{key: a, operator: in, values: [b]}]} | unknown operator
          namespaceSelector: {matchLabels: {a/b/c: d}}                               | no label can have the key
          nodePlacement: {tolerations: [{key: a, operator: Exists, value: b}]}       | both the operator Exists and a value
          nodePlacement: {tolerations: [{effect: NoSchedule}]}                       | needs a key
          nodePlacement: {tolerations: [{key: a, effect: Noschedule}]}               | unknown effect
          nodePlacement: {tolerations: [{key: a, tolerationSeconds: 0}]}             | tolerationSeconds
          endpointPublishingStrategy: {hostNetwork: {httpPort: 443}}                 | not all different
          """)
  void aSpecThatTheDeploymentDoesNotFollowIsNeitherHealthyNorWorking(String spec, String said) {
    TestCluster cluster = changed(5, "{spec: {" + spec + "}}");

    assertThat(cluster.said(RULE)).startsWith("error").contains(said);
    assertThat(cluster.wholeReport().health()).isEqualTo(Health.DEGRADED);
    assertThat(works(cluster)).isFalse();
  }

  @TestFactory
  Stream<DynamicTest> whatItSays() {
    return new Table(RULE)
        .row(
            "no Deployment",
            changed(5).none(Input.ROUTER_DEPLOYMENTS),
            "error" + DIFFERS + "is missing")
        .row(
            "a change of just now",
            changed(1, TestCluster.replicas(1)),
            "warning" + DIFFERS + "has 2 replicas, not 1")
        .row(
            "a pin that stays",
            deployed(
                changed(5), "nodeSelector: {kubernetes.io/os: null, kubernetes.io/hostname: a}"),
            "error"
                + DIFFERS
                + "selects kubernetes.io/hostname=a,node-role.kubernetes.io/worker=, not the default nodes")
        .row(
            "an operator that does not run",
            changed(5, "{metadata: {generation: 3}}"),
            "error" + DIFFERS + "is of an earlier spec, since the operator has not seen the latest")
        .row(
            "the operator's own toleration",
            deployed(changed(5), "tolerations: [{key: kubernetes.io/e2e-evict-taint-key}]"),
            "")
        .row(
            "valid selectors",
            changed(
                5,
                "{spec: {routeSelector: {}, namespaceSelector: {matchLabels: {a.b/c_d: ''}, matchExpressions: [{key: e, operator: DoesNotExist}]}}}"),
            "")
        .row("an upgrade", changed(5, LINUX).upgrading(5), "")
        .row("a refusal", changed(5, LINUX, TestCluster.conditions(5, "Admitted False No")), "")
        .row("a manifest beside a Deployment", changed(5).ingress(LINUX), "")
        .advises(
            "a client CA",
            changed(5, LINUX, "{spec: {clientTLS: {clientCA: {name: ours}}}}"),
            "openshift-config/ours",
            "logs deployment/ingress-operator")
        .tests();
  }

  @Test
  void onlyADeploymentThatWasSeenToFollowWorks() {
    assertThat(changed(5).wholeReport().health()).isEqualTo(Health.HEALTHY);
    assertThat(works(changed(0, LINUX))).isFalse();
    assertThat(works(changed(0).none(Input.ROUTER_DEPLOYMENTS))).isFalse();
    assertThat(works(changed(5).absent(Input.ROUTER_DEPLOYMENTS))).isFalse();
  }

  @Test
  void aPatchIsOfferedOnlyWhileTheOperatorFollowsTheSpec() {
    String pin = selecting("kubernetes.io/hostname: a-1");
    String pinned =
        "nodeSelector: {kubernetes.io/hostname: a-1, kubernetes.io/os: null, node-role.kubernetes.io/worker: null}";

    assertThat(deployed(changed(5, pin), pinned).finding("placement/router-pinned").remedy())
        .matches(remedy -> !remedy.patches().isEmpty() && !remedy.risk().contains(RULE));
    assertThat(changed(5, pin).finding("placement/router-pinned").remedy().instructions().get(0))
        .endsWith("the ingress operator does not update router-default");
  }

  private static boolean works(TestCluster built) {
    return new Sightings(built.cluster())
        .of(built.cluster().all(Input.INGRESS_CONTROLLERS).get(0).ref())
        .isWorking();
  }

  /** A working cluster, whose controller got this spec some minutes ago. */
  private static TestCluster changed(int minutes, String... yaml) {
    return TestCluster.of(Fixtures.working(ClusterId.Type.HOSTED).cluster())
        .ingress(
            "{metadata: {generation: 2, specWrittenAt: '%s'}, status: {observedGeneration: 2}}"
                .formatted(Snapshots.minutesAgo(minutes)))
        .edit(Input.INGRESS_CONTROLLERS, "default", yaml)
        .add(
            Input.ROUTER_DEPLOYMENTS,
            "router-default",
            """
            spec:
              replicas: 2
              template:
                spec:
                  nodeSelector: {kubernetes.io/os: linux, node-role.kubernetes.io/worker: ""}
                  containers: [{name: router, ports: [{hostPort: 80}, {hostPort: 443}]}]
            status: {replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2}
            """);
  }

  private static TestCluster deployed(TestCluster cluster, String pod) {
    return cluster.edit(
        Input.ROUTER_DEPLOYMENTS, "router-default", "{spec: {template: {spec: {" + pod + "}}}}");
  }
}
