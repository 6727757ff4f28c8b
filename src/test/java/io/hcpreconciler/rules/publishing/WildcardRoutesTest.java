package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Input;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WildcardRoutesTest {
  private static final String RULE = "publishing/wildcard-routes";
  private static final String REJECTED =
      "default False RouteNotAdmitted wildcard routes are not allowed";
  private static final String ALLOWED =
      "{spec: {routeAdmission: {wildcardPolicy: WildcardsAllowed}}}";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{} | default add /spec/routeAdmission {\"wildcardPolicy\":\"WildcardsAllowed\"}",
        "{routeAdmission: {namespaceOwnership: Strict}} | default add /spec/routeAdmission/wildcardPolicy \"WildcardsAllowed\""
      })
  void thePatchIsForTheManagementClustersRouterAndKeepsTheRestOfItsPolicy(
      String spec, String write) {
    Finding finding =
        routed(REJECTED)
            .add(Input.MANAGEMENT_INGRESS_CONTROLLERS, "default", "{spec: " + spec + "}")
            .cause(RULE);

    assertThat(TestCluster.writes(finding)).containsExactly(write);
    assertThat(finding.steps().get(0).object().api()).isEqualTo(Api.MANAGEMENT);
    assertThat(finding.remedy().risk()).contains("routers are replaced");
    assertThat(finding.allowedBy(List.of("publishing"))).isFalse();
    assertThat(finding.allowedBy(List.of(RULE))).isTrue();
  }

  @Test
  void withoutTheControllerOrTheRouteAPersonGetsTheCommand() {
    for (TestCluster cluster :
        List.of(
            routed(REJECTED),
            kubeVirt().add(Input.MANAGEMENT_INGRESS_CONTROLLERS, "default", "{spec: {}}"))) {
      Remedy remedy = cluster.cause(RULE).remedy();

      assertThat(remedy.steps()).isEmpty();
      assertThat(remedy.instructions().get(0))
          .contains("patch ingresscontroller/default", "WildcardsAllowed");
    }
  }

  @Test
  void itIsNotCuredUntilTheRouteIsAdmitted() {
    Finding finding =
        routed(REJECTED).add(Input.MANAGEMENT_INGRESS_CONTROLLERS, "default", ALLOWED).cause(RULE);

    assertThat(finding.steps()).isEmpty();
    assertThat(finding.remedy().summary()).contains("rollout");
  }

  @Test
  void anotherRouterThatTakesWildcardsIsEnough() {
    for (TestCluster cluster :
        List.of(
            routed(REJECTED, "tenants True Fine fine"),
            kubeVirt().add(Input.MANAGEMENT_INGRESS_CONTROLLERS, "tenants", ALLOWED))) {
      assertThat(
              cluster.add(Input.MANAGEMENT_INGRESS_CONTROLLERS, "default", "{spec: {}}").outline())
          .noneMatch(line -> line.contains(RULE));
    }
  }

  private static TestCluster routed(String... answers) {
    return kubeVirt()
        .add(
            Input.CONTROL_PLANE_ROUTES,
            "default-ingress-passthrough-route-x",
            "{spec: {wildcardPolicy: Subdomain}}",
            Routing.answered(answers));
  }

  private static TestCluster kubeVirt() {
    return Routing.serving(TestCluster.conditions(60, Routing.CANARY))
        .edit(
            Input.HOSTED_CLUSTER,
            "demo",
            "{spec: {platform: {type: KubeVirt, kubevirt: {baseDomainPassthrough: true}}}}");
  }
}
