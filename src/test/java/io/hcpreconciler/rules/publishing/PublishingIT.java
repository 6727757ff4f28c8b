package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.harness.Api;
import io.hcpreconciler.harness.ControlPlane;
import io.hcpreconciler.harness.Planes;
import io.hcpreconciler.harness.RealCluster;
import io.hcpreconciler.harness.Wait;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The publishing rules, their patches and the admission policy, against a real API server. */
@RealCluster
class PublishingIT {
  private static final List<String> SERVICES =
      List.of("APIServer", "OAuthServer", "Konnectivity", "Ignition");

  private static final List<String> STRATEGIES =
      List.of(
          "type: LoadBalancer",
          Spec.loadBalancer("name.example.com"),
          Spec.nodePort("lb.example.com", 30_001),
          "type: Route",
          Spec.route("name.example.com"),
          "type: None",
          "type: S3");

  private static ControlPlane plane;
  private static ObjectNode existing;
  private static ObjectNode existingOnIbmCloud;

  @BeforeAll
  static void createBrokenClustersAndThenThePolicy() {
    plane = Planes.management();
    plane.namespaces("clusters");
    existing = plane.create(balanced().named("existing").json());
    existingOnIbmCloud = plane.create(balanced().named("ibm").platform(Spec.IBM_CLOUD).json());
    AdmissionPolicy.manifests().forEach(plane::create);
    Wait.until("the policy is in force", () -> !plane.dryRun(balanced().json()).ok());
  }

  @Test
  void thePolicyAndTheRulesAgreeOnEveryCell() {
    List<Spec> cells = cells();
    int refused = 0;
    for (Spec cell : cells) {
      List<Finding> errors =
          cell.findings().stream().filter(f -> f.severity() == Severity.ERROR).toList();
      Api.Response response = plane.dryRun(cell.json());

      assertThat(response.ok())
          .as("%s: %s", cell.json(), response.body())
          .isEqualTo(errors.isEmpty());
      for (Finding error : errors) {
        String service = error.message().substring(0, error.message().indexOf(' '));
        assertThat(response.body()).contains("would never finish installing: " + service);
        refused++;
      }
    }
    assertThat(refused).isBetween(1, cells.size() - 1);
  }

  @Test
  void everyPatchedManifestIsAdmitted() {
    List<JsonNode> patched =
        cells().stream()
            .filter(cell -> cell.findings().stream().anyMatch(f -> !f.remedy().steps().isEmpty()))
            .map(cell -> cell.patchedBy(cell.findings()))
            .distinct()
            .toList();

    assertThat(patched).isNotEmpty().allSatisfy(PublishingIT::assertAdmitted);
  }

  @Test
  void theRefusalNamesEveryFaultAndWhatToUse() {
    assertThat(plane.dryRun(balanced().json()).json().path("message").asString())
        .contains("OAuthServer cannot be published as LoadBalancer, use Route or NodePort")
        .contains("Ignition cannot be published as LoadBalancer, use Route or NodePort");
  }

  @Test
  void aBrokenClusterThatExistsCanStillBeUpdated() {
    assertThat(
            plane.patch(existing, "spec: {pausedUntil: 'true'}").at("/spec/pausedUntil").asString())
        .isEqualTo("true");
  }

  @Test
  void theManifestToRecreateFromIsAdmittedWhereThePatchIsNot() {
    Finding finding = findings(existing).get(0);
    ObjectNode manifest = (ObjectNode) finding.remedy().recreate().manifest();
    manifest.withObject("/metadata").put("name", "recreated");

    assertThatThrownBy(() -> plane.patch(existing, PatchOp.toJson(Spec.patchOf(finding))))
        .hasMessageContaining("immutable");
    assertThat(findings(plane.create(manifest))).isEmpty();
  }

  @Test
  void onIbmCloudTheServerTakesThePatchesOneByOne() {
    ObjectNode cluster = existingOnIbmCloud;
    assertThat(findings(cluster)).hasSize(2);
    for (Finding finding : findings(existingOnIbmCloud)) {
      cluster = plane.patch(cluster, PatchOp.toJson(Spec.patchOf(finding)));
    }

    assertThat(findings(cluster)).isEmpty();
  }

  /** Each service on each platform, in each way and left out; for OAuth, with external OIDC too. */
  private static List<Spec> cells() {
    List<Spec> cells = new ArrayList<>();
    for (String platform :
        List.of(
            Spec.AGENT,
            Spec.IBM_CLOUD,
            "{type: AWS, aws: {endpointAccess: Private}}",
            Spec.MANAGED_AZURE,
            Spec.SELF_MANAGED_AZURE)) {
      for (String service : SERVICES) {
        cells.addAll(variants(() -> Spec.valid().platform(platform), service));
      }
      cells.addAll(variants(() -> Spec.valid().platform(platform).externalOidc(), "OAuthServer"));
    }
    return cells;
  }

  private static List<Spec> variants(Supplier<Spec> valid, String service) {
    return Stream.concat(
            STRATEGIES.stream().map(strategy -> valid.get().publish(service, strategy)),
            Stream.of(valid.get().without(service).add("OIDC", "type: S3")))
        .toList();
  }

  private static void assertAdmitted(JsonNode manifest) {
    Api.Response response = plane.dryRun(manifest);
    assertThat(response.ok()).as(response.body()).isTrue();
  }

  private static Spec balanced() {
    return Spec.valid()
        .publish("OAuthServer", Spec.loadBalancer("oauth.example.com"))
        .publish("Ignition", "type: LoadBalancer");
  }

  private static List<Finding> findings(JsonNode hostedCluster) {
    return Spec.rulebook().examine(Spec.cluster(hostedCluster), Snapshots.NOW).findings();
  }
}
