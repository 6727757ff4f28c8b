package io.hcpreconciler.rules.publishing;

import static org.assertj.core.api.Assertions.assertThat;

import io.hcpreconciler.finding.ClusterReport;
import io.hcpreconciler.finding.Finding;
import io.hcpreconciler.finding.Step;
import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.PatchOp;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.rules.Projection;
import io.hcpreconciler.rules.Rulebook;
import io.hcpreconciler.rules.TestCluster;
import io.hcpreconciler.snapshot.Cluster;
import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.snapshot.Snapshots;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds a HostedCluster that publishes its services well, for a test to spoil. */
final class Spec {
  static final String AGENT = "{type: Agent, agent: {agentNamespace: hardware}}";
  static final String IBM_CLOUD = "{type: IBMCloud}";
  static final String MANAGED_AZURE = azure("ManagedIdentities");
  static final String SELF_MANAGED_AZURE = azure("WorkloadIdentities");

  private final ObjectNode json =
      Snapshots.json(
          """
          apiVersion: hypershift.openshift.io/v1beta1
          kind: HostedCluster
          metadata: {namespace: clusters, name: demo}
          spec:
            pullSecret: {name: pull-secret}
          """);

  private Spec() {}

  static Spec valid() {
    return new Spec()
        .platform(AGENT)
        .release("4.22.1")
        .add("APIServer", "type: LoadBalancer")
        .add("OAuthServer", "type: Route")
        .add("Konnectivity", "type: Route")
        .add("Ignition", "type: Route");
  }

  static String nodePort(String address, long port) {
    return "type: NodePort, nodePort: {address: %s, port: %d}".formatted(address, port);
  }

  static String route(String hostname) {
    return "type: Route, route: {hostname: " + hostname + "}";
  }

  static String loadBalancer(String hostname) {
    return "type: LoadBalancer, loadBalancer: {hostname: " + hostname + "}";
  }

  static Rulebook rulebook() {
    return TestCluster.RULES;
  }

  Spec named(String name) {
    return set("/metadata", "name", name);
  }

  Spec platform(String yaml) {
    return set("/spec", "platform", yaml);
  }

  Spec release(String version) {
    return set("/spec/release", "image", "'registry.invalid/release:" + version + "-multi'");
  }

  Spec externalOidc() {
    return set("/spec/configuration/authentication", "type", "OIDC");
  }

  /** As an API server returns it. */
  Spec stored() {
    return set("/metadata", "uid", "uid-1")
        .set("/metadata", "creationTimestamp", "'" + Snapshots.minutesAgo(600) + "'");
  }

  Spec installed() {
    return stored()
        .set("/status", "ignitionEndpoint", "ignition.example.com")
        .set(
            "/status",
            "conditions",
            "[{type: Available, status: 'True'}, {type: InfrastructureReady, status: 'True'}]");
  }

  /** Replaces the service's strategy, given as the inside of a YAML flow mapping. */
  Spec publish(String service, String strategy) {
    ((ObjectNode) services().get(indexOf(service)))
        .set("servicePublishingStrategy", Snapshots.json("{" + strategy + "}"));
    return this;
  }

  Spec add(String service, String strategy) {
    services()
        .addObject()
        .put("service", service)
        .set("servicePublishingStrategy", Snapshots.json("{" + strategy + "}"));
    return this;
  }

  Spec without(String service) {
    services().remove(indexOf(service));
    return this;
  }

  Spec set(String parent, String field, String yaml) {
    json.withObject(parent).set(field, Snapshots.json("value: " + yaml).get("value"));
    return this;
  }

  ObjectNode json() {
    return json;
  }

  Cluster cluster() {
    return cluster(json);
  }

  static Cluster cluster(JsonNode hostedCluster) {
    return Snapshots.hosted()
        .with(Input.HOSTED_CLUSTER, List.of(new Resource(Api.MANAGEMENT, hostedCluster)));
  }

  ClusterReport report() {
    return TestCluster.of(cluster()).report();
  }

  List<Finding> findings() {
    return report().findings();
  }

  /** The only finding. */
  Finding finding() {
    assertThat(findings()).hasSize(1);
    return findings().get(0);
  }

  /** The HostedCluster with these findings' patches applied, in this order. */
  JsonNode patchedBy(List<Finding> findings) {
    JsonNode patched = json;
    for (Finding finding : findings) {
      patched = Projection.apply(patchOf(finding), patched).orElseThrow();
    }
    return patched;
  }

  static List<PatchOp> patchOf(Finding finding) {
    assertThat(finding.remedy().steps()).hasSize(1);
    return ((Step.Patch) finding.remedy().steps().get(0)).patch();
  }

  private ArrayNode services() {
    return json.withArray("/spec/services");
  }

  private int indexOf(String service) {
    return services().findValuesAsString("service").indexOf(service);
  }

  private static String azure(String authentication) {
    return "{type: Azure, azure: {azureAuthenticationConfig: {azureAuthenticationConfigType: %s}}}"
        .formatted(authentication);
  }
}
