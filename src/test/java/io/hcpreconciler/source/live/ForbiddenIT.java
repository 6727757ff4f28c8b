package io.hcpreconciler.source.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.cli.InProcess;
import io.hcpreconciler.cli.Reports;
import io.hcpreconciler.harness.AuditEntry;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Hosted;
import io.hcpreconciler.harness.Kind;
import io.hcpreconciler.harness.Manifests;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Result;
import io.hcpreconciler.harness.Scenarios;
import io.hcpreconciler.harness.Scratch;
import io.hcpreconciler.snapshot.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** Each right is taken away in turn, by a real server's RBAC. */
@RealCluster
class ForbiddenIT {
  private static ControlPlane plane;
  private static Path login;

  @BeforeAll
  static void incident() {
    plane = Scenarios.management();
    Scenarios.install(
            List.of(
                new Hosted("clusters", "a").withBudgets(),
                new Hosted("clusters", "b").withBudgets()))
        .forEach(Hosted::reboot);
    Scenarios.healthy("clusters", "healthy");
    plane.create(Manifests.object(Kind.SERVICE_ACCOUNT, "clusters", "job"));
    plane
        .kubectl(
            "create",
            "clusterrolebinding",
            "forbidden",
            "--clusterrole=forbidden",
            "--serviceaccount=clusters:job")
        .expectExit(0);
    login = plane.serviceAccount("clusters", "job").file();
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "MANAGEMENT_NODES",
        "OPERATOR_VERSIONS",
        "OPERATOR_DEPLOYMENTS",
        "CONTROL_PLANE_PODS",
        "CONTROL_PLANE_DEPLOYMENTS",
        "CONTROL_PLANE_STATEFUL_SETS",
        "CONTROL_PLANE_SERVICES",
        "CONTROL_PLANE_EVENTS",
        "CONTROL_PLANE_BUDGETS"
      })
  void aForbiddenReadMakesTheRunIncompleteAndWithholdsTheStepsThatRestOnIt(Input input) {
    Result result =
        without(input).run("apply", "-o", "json", "--delete-unready", "--dry-run").expectExit(3);

    JsonNode cluster = Reports.cluster(result.json(), "clusters/a");
    boolean harmless =
        Set.of(Input.OPERATOR_VERSIONS, Input.CONTROL_PLANE_SERVICES).contains(input);
    assertThat(cluster.path("status").asString()).isEqualTo("incomplete");
    assertThat(cluster.path("unchecked").toString())
        .contains("forbidden", "needs the right to", input.kind().plural());
    assertThat(cluster.findValuesAsString("action")).hasSize(harmless ? 1 : 0);
  }

  @Test
  void withoutTheRightToReadBudgetsItIsNamedAndNothingIsWritten() {
    long mark = plane.auditMark();

    Result result =
        without(Input.CONTROL_PLANE_BUDGETS)
            .run("apply", "-o", "json", "--delete-unready")
            .expectExit(3);

    assertThat(Reports.cluster(result.json(), "clusters/a").path("unchecked").toString())
        .contains("the right to list poddisruptionbudgets.policy in namespace clusters-a");
    assertThat(plane.audit(mark)).noneMatch(AuditEntry::persisted);
  }

  @ParameterizedTest
  @CsvSource({
    "MANAGEMENT_PODS, --drain",
    "MANAGEMENT_NODES, --drain",
    "MANAGEMENT_ROUTES, --add",
    "MANAGEMENT_PODS, --add",
    "MANAGEMENT_SERVICES, --add"
  })
  void aSimulationWithAForbiddenReadIsNeverSafe(Input input, String option) throws IOException {
    String value =
        option.equals("--drain")
            ? Manifests.name(plane.list(Kind.NODE, "").get(0))
            : Files.writeString(
                    Scratch.folder("new").resolve("new.json"),
                    new Hosted("clusters", "new")
                        .with("spec: {etcd: {managementType: Unmanaged}}")
                        .manifest()
                        .toString())
                .toString();

    JsonNode report =
        without(input).run("simulate", option, value, "-o", "json").expectExit(3).json();

    assertThat(report.at("/simulation/verdict").asString()).isEqualTo("unknown");
    assertThat(report.at("/simulation/first").toString()).contains("forbidden");
  }

  @ParameterizedTest
  @EnumSource(names = {"BUDGETS", "MANAGEMENT_VOLUMES"})
  void aDrainThatIsUnsafeAnywayStillTellsOfTheRightThatIsMissing(Input input) {
    String node =
        plane.list(Kind.POD, "clusters-healthy", "app=etcd").get(0).at("/spec/nodeName").asString();

    JsonNode report =
        without(input).run("simulate", "--drain", node, "-o", "json").expectExit(1).json();

    assertThat(report.at("/simulation/verdict").asString()).isEqualTo("unsafe");
    assertThat(report.toString()).contains("the right to list " + input.kind().plural());
  }

  private static InProcess without(Input denied) {
    String resources =
        Stream.concat(
                Stream.of(Input.values()).map(input -> input.kind().plural()),
                Stream.of("secrets", "leases", "pods/eviction"))
            .filter(plural -> !plural.equals(denied.kind().plural()))
            .collect(Collectors.joining(", "));
    plane
        .kubectlWithInput(
            """
            apiVersion: rbac.authorization.k8s.io/v1
            kind: ClusterRole
            metadata: {name: forbidden}
            rules: [{apiGroups: ['*'], verbs: ['*'], resources: [%s]}]
            """
                .formatted(resources),
            "apply",
            "-f",
            "-")
        .expectExit(0);
    return InProcess.against(login).env("HCP_RECONCILER_NAMESPACE", "clusters");
  }
}
