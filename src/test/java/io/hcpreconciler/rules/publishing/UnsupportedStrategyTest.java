package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.finding.Severity;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.Origin;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import io.hcpreconciler.support.Location;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class UnsupportedStrategyTest {
  private static final String RULE = "publishing/unsupported-strategy";

  private static final Map<String, String> PLATFORMS =
      Map.of(
          "agent", Spec.AGENT,
          "ibm", Spec.IBM_CLOUD,
          "managed", Spec.MANAGED_AZURE,
          "self-managed", Spec.SELF_MANAGED_AZURE);

  @ParameterizedTest
  @CsvSource({
    "agent,        APIServer,    LoadBalancer NodePort Route",
    "agent,        OAuthServer,  NodePort Route",
    "agent,        Konnectivity, LoadBalancer NodePort Route",
    "agent,        Ignition,     NodePort Route",
    "ibm,          APIServer,    LoadBalancer NodePort Route",
    "ibm,          OAuthServer,  NodePort Route",
    "ibm,          Konnectivity, LoadBalancer NodePort Route",
    "ibm,          Ignition,     NodePort Route",
    "managed,      APIServer,    LoadBalancer NodePort Route",
    "managed,      OAuthServer,  Route",
    "managed,      Konnectivity, Route",
    "managed,      Ignition,     Route",
    "self-managed, APIServer,    LoadBalancer NodePort Route",
    "self-managed, OAuthServer,  LoadBalancer Route",
    "self-managed, Konnectivity, Route",
    "self-managed, Ignition,     Route"
  })
  void eachServiceTakesTheseTypesAndNoOthers(String platform, String service, String types) {
    Stream<String> accepted =
        Stream.of("LoadBalancer", "NodePort", "Route", "None", "S3")
            .filter(
                type ->
                    Spec.valid()
                        .platform(PLATFORMS.get(platform))
                        .publish(service, "type: " + type)
                        .findings()
                        .stream()
                        .noneMatch(finding -> finding.rule().equals(RULE)));

    assertThat(accepted).containsExactly(types.split(" "));
  }

  @Test
  void everyBadServiceIsReportedAtOnceWithAPatchForTheManifest() {
    assertThat(balanced().findings())
        .extracting(Finding::rule, Finding::severity, Finding::message, f -> f.remedy().mode())
        .containsExactly(
            tuple(
                RULE,
                Severity.ERROR,
                "Ignition cannot be published as LoadBalancer",
                Remedy.Mode.MANIFEST),
            tuple(
                RULE,
                Severity.ERROR,
                "OAuthServer cannot be published as LoadBalancer",
                Remedy.Mode.MANIFEST));
    assertThat(balanced().findings())
        .allMatch(f -> f.remedy().risk().contains("NodePort instead, with nodePort.address"));
  }

  @Test
  void thePatchesCarryTheHostnameOverInEitherOrder() {
    List<Finding> findings = balanced().findings();
    JsonNode corrected =
        Spec.valid().publish("OAuthServer", Spec.route("oauth.example.com")).json();

    assertThat(balanced().patchedBy(findings)).isEqualTo(corrected);
    assertThat(balanced().patchedBy(List.of(findings.get(1), findings.get(0))))
        .isEqualTo(corrected);
  }

  @Test
  void aPatchDoesNotApplyOnceTheListHasBeenReordered() {
    List<PatchOp> patch = Spec.patchOf(balanced().findings().get(1));
    Spec reordered =
        Spec.valid()
            .without("OAuthServer")
            .publish("Konnectivity", Spec.loadBalancer("oauth.example.com"));

    assertThat(Projection.apply(patch, reordered.json())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          APIServer    | type: None                               | type: LoadBalancer
          Konnectivity | type: S3                                 | type: Route
          Ignition     | type: route                              | type: Route
          Ignition     | ''                                       | type: Route
          Ignition     | type: NodePrt, nodePort: {address: a.io} | type: NodePort, nodePort: {address: a.io}
          Ignition     | type: LoadBalancer, route: {hostname: a.io} | type: Route, route: {hostname: a.io}
          """)
  void thePatchChoosesWhatTheAuthorMostLikelyMeant(String service, String given, String meant) {
    Spec spec = Spec.valid().publish(service, given);

    assertThat(spec.patchedBy(List.of(spec.finding())))
        .isEqualTo(Spec.valid().publish(service, meant).json());
  }

  @Test
  void aCorrectionThatWouldLackItsAddressIsLeftToAPerson() {
    Finding finding = Spec.valid().publish("Ignition", "type: nodeport").finding();

    assertThat(finding.remedy().mode()).isEqualTo(Remedy.Mode.MANUAL);
  }

  @Test
  void azureIsNotToldToUseNodePorts() {
    Spec spec = Spec.valid().platform(Spec.MANAGED_AZURE).publish("Ignition", "type: LoadBalancer");

    assertThat(spec.finding().remedy().risk()).doesNotContain("NodePort");
  }

  @Test
  void anIbmCloudClusterThatExistsIsPatchedInPlace() {
    Spec spec = Spec.valid().platform(Spec.IBM_CLOUD).publish("Ignition", "type: LoadBalancer");

    assertThat(spec.finding().remedy().mode()).isEqualTo(Remedy.Mode.MANIFEST);
    assertThat(spec.stored().finding().remedy().mode()).isEqualTo(Remedy.Mode.REVIEW);
    assertThat(spec.finding().remedy().recreate()).isNull();
  }

  @Test
  void azureWantsOauthAsARouteWithExternalOidcToo() {
    Spec spec =
        Spec.valid()
            .platform(Spec.MANAGED_AZURE)
            .externalOidc()
            .publish("OAuthServer", Spec.nodePort("lb.example.com", 0));

    assertThat(spec.finding().remedy().summary()).isEqualTo("Publish OAuthServer as Route");
  }

  @Test
  void entriesThatTheOperatorsIgnoreAreIgnored() {
    Spec spec =
        Spec.valid()
            .externalOidc()
            .publish("OAuthServer", "type: LoadBalancer")
            .add("OIDC", "type: S3")
            .add("OVNSbDb", "type: None");

    assertThat(spec.findings()).isEmpty();
  }

  @Test
  void aTypeThatIsNewerThanTheReleaseIsUncheckedUntilItIsSeenToWork() {
    Spec spec =
        Spec.valid().platform(Spec.SELF_MANAGED_AZURE).publish("OAuthServer", "type: LoadBalancer");

    assertThat(spec.report().unchecked()).noneMatch(u -> u.rule().equals(RULE));
    assertThat(spec.release("4.21.3").findings()).isEmpty();
    assertThat(spec.report().unchecked())
        .anyMatch(u -> u.rule().equals(RULE) && u.reason().contains("from release 4.22"));
    assertThat(spec.installed().report().unchecked()).noneMatch(u -> u.rule().equals(RULE));
  }

  @ParameterizedTest
  @CsvSource({
    "4.17.9, 4.22, Ignition OAuthServer",
    "5.3.0,  4.22, Ignition",
    "4.17.9, 5.3,  OAuthServer"
  })
  void anOperatorNewerThanTheMatrixIsBelievedOnceItHasPublishedTheService(
      String release, String operator, String reported) {
    Resource versions =
        Snapshots.resource(
            Api.MANAGEMENT,
            Kind.CONFIG_MAP,
            "data: {supported-versions: '{\"versions\":[\"4.9\",\"%s\",\"4.14\"]}'}"
                .formatted(operator));
    Cluster cluster =
        balanced()
            .release(release)
            .installed()
            .cluster()
            .with(Input.OPERATOR_VERSIONS, List.of(versions));

    assertThat(Spec.rulebook().examine(cluster, Snapshots.NOW).findings())
        .extracting(finding -> finding.message().substring(0, finding.message().indexOf(' ')))
        .containsExactly(reported.split(" "));
  }

  @Test
  void aFindingFromAFilePointsAtTheType() {
    Origin origin =
        new Origin(
            new Location("demo.yaml", 1),
            Map.of("/spec/services", 8, "/spec/services/3/servicePublishingStrategy/type", 21));
    JsonNode json = Spec.valid().publish("Ignition", "type: None").json();
    Cluster cluster =
        Snapshots.hosted()
            .with(Input.HOSTED_CLUSTER, List.of(new Resource(Api.MANAGEMENT, json, origin)));

    assertThat(Spec.rulebook().examine(cluster, Snapshots.NOW).findings())
        .extracting(Finding::source)
        .containsExactly(new Location("demo.yaml", 21));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[null, 3, text, []]",
        "[{service: Ignition}]",
        "[{service: Ignition, servicePublishingStrategy: Route}]",
        "[{service: Ignition, servicePublishingStrategy: {type: [Route], route: 1}}]",
        "[{service: Ignition, servicePublishingStrategy: {type: NodePort, nodePort: {port: x}}}]"
      })
  void aMalformedListGivesFindingsAndBreaksNoRule(String services) {
    assertThat(Spec.valid().set("/spec", "services", services).report().status())
        .isEqualTo(ClusterReport.Status.FINDINGS);
  }

  private static Spec balanced() {
    return Spec.valid()
        .publish("OAuthServer", Spec.loadBalancer("oauth.example.com"))
        .publish("Ignition", "type: LoadBalancer");
  }
}
