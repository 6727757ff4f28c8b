package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A HostedCluster's identity and life cycle. Views of its other parts stand beside their rules. */
public record HostedCluster(Resource resource) {

  public static final String PAUSE = "/spec/pausedUntil";

  /** The HyperShift operator sets it once, and it outlasts the Available condition. */
  private static final String HAS_BEEN_AVAILABLE = "hypershift.openshift.io/HasBeenAvailable";

  private static final Pattern SCAFFOLD = Pattern.compile("[A-Z]{2}|[_<$%@]");

  public static String controlPlaneNamespace(String namespace, String name) {
    return namespace + "-" + name.replace('.', '-');
  }

  /**
   * Whether a name such as CLUSTER_NAME or {@code <name>} is yet to be replaced. No server takes
   * it.
   */
  public static boolean isScaffoldName(String name) {
    return SCAFFOLD.matcher(name).find();
  }

  public String controlPlaneNamespace() {
    return controlPlaneNamespace(resource.namespace(), resource.name());
  }

  /** "" if the manifest leaves it out. */
  public String platformType() {
    return text("/spec/platform/type");
  }

  public Platform platform() {
    return Platform.of(platformType());
  }

  /** What its cloud resources are tagged with. */
  public String infraId() {
    return text("/spec/infraID");
  }

  public String pullSecret() {
    return text("/spec/pullSecret/name");
  }

  /** The host at which its API server is published; "" until it is. */
  public String apiHost() {
    return text("/status/controlPlaneEndpoint/host");
  }

  /**
   * The domain of its own names, such as those of its Routes; "" if the spec has no base domain.
   */
  public String domain() {
    String base = text("/spec/dns/baseDomain");
    return base.isEmpty() ? "" : resource.name() + "." + base;
  }

  /** Whether it gets routers at all. */
  public boolean hasIngress() {
    return Json.list(resource.json(), "/spec/capabilities/disabled").stream()
        .noneMatch(each -> Json.text(each, "").equals("Ingress"));
  }

  /** The release that it runs or is moving to, such as 4.17.9; "" if only a digest names it. */
  public String version() {
    String desired = text("/status/version/desired/version");
    return desired.isEmpty() ? Version.inTag(text("/spec/release/image")) : desired;
  }

  public ReleaseHistory history() {
    return new ReleaseHistory(Json.list(resource.json(), "/status/version/history"));
  }

  /** Whether a control plane has come up, so that its pods and its guest must exist. */
  public boolean isInstalled() {
    return history().hasCompleted() || resource.is("Available");
  }

  public boolean wasEverAvailable() {
    return isInstalled() || resource.annotations().containsKey(HAS_BEEN_AVAILABLE);
  }

  public boolean hasHighlyAvailableControlPlane() {
    return !text("/spec/controllerAvailabilityPolicy").equals("SingleReplica");
  }

  /** As a server has it. A trimmed export may have lost the field, whatever it held. */
  public boolean asksForHighAvailability() {
    return text("/spec/controllerAvailabilityPolicy").equals("HighlyAvailable");
  }

  public boolean hasHighlyAvailableInfrastructure() {
    return text("/spec/infrastructureAvailabilityPolicy").equals("HighlyAvailable");
  }

  /** Whether Karpenter adds workers that belong to no NodePool. */
  public boolean hasAutoNode() {
    return !text("/spec/autoNode/provisionerConfig/name").isEmpty();
  }

  /** Whether its worker VMs run on the management cluster, and not on another one. */
  public boolean hasLocalVms() {
    return platform() == Platform.KUBEVIRT
        && !Json.has(resource.json(), "/spec/platform/kubevirt/credentials");
  }

  public boolean managesEtcd() {
    return !text("/spec/etcd/managementType").equals("Unmanaged");
  }

  /** The components without which it has no API, deepest first. */
  public List<String> essentialComponents() {
    return Stream.of("etcd", "kube-apiserver", "openshift-apiserver")
        .skip(managesEtcd() ? 0 : 1)
        .toList();
  }

  public boolean usesExternalOidc() {
    return text("/spec/configuration/authentication/type").equals("OIDC");
  }

  /** The name of the Secret with the guest's admin kubeconfig; "" until there is a guest. */
  public String kubeconfigSecret() {
    return text("/status/kubeconfig/name");
  }

  /** Whether the guest's API is published only on a private network. */
  public boolean isPrivate() {
    return access().equals("Private");
  }

  String access() {
    return platform().access(resource.json().at("/spec/platform"));
  }

  public boolean isPaused(Instant now) {
    return isPaused(resource, now);
  }

  /** For a NodePool too. A value that cannot be understood counts as paused. */
  public static boolean isPaused(Resource object, Instant now) {
    return !Set.of("", "false", "False").contains(Json.text(object.json(), PAUSE))
        && Json.time(object.json(), PAUSE).map(now::isBefore).orElse(true);
  }

  /** Whether an API server has stored it, as opposed to a manifest that is yet to be applied. */
  public boolean exists() {
    return !resource.uid().isEmpty();
  }

  /** Whether it has the other fields that are required, unlike an overlay's patch. */
  public boolean looksWhole() {
    return Stream.of("/spec/release", "/spec/platform", "/spec/pullSecret")
        .allMatch(field -> Json.has(resource.json(), field));
  }

  /** Whether there is any sign that its control plane once ran, and so may hold data. */
  public boolean hasEverStarted() {
    return isInstalled()
        || !kubeconfigSecret().isEmpty()
        || resource.is("EtcdAvailable")
        || resource.annotations().containsKey(HAS_BEEN_AVAILABLE);
  }

  /** Whether it has served, so that being unavailable now is an outage and not an install. */
  public boolean hasBeenAvailable() {
    return isInstalled() || resource.annotations().containsKey(HAS_BEEN_AVAILABLE);
  }

  /** Whether the API server, Konnectivity and OAuth have their endpoints. */
  public boolean isUnreachable() {
    return resource
        .condition("Available")
        .filter(said -> said.isFalse() && said.reason().equals("KASLoadBalancerNotReachable"))
        .isPresent();
  }

  public boolean isInfrastructureReady() {
    return resource.is("InfrastructureReady");
  }

  public boolean isSelfManagedAzure() {
    return azureAuthentication().equals("WorkloadIdentities");
  }

  String azureAuthentication() {
    return text("/spec/platform/azure/azureAuthenticationConfig/azureAuthenticationConfigType");
  }

  public boolean listsServices() {
    return resource.json().at(PublishedService.LIST).isArray();
  }

  public List<PublishedService> services() {
    return IntStream.range(0, Json.list(resource.json(), PublishedService.LIST).size())
        .mapToObj(index -> new PublishedService(this, index))
        .toList();
  }

  /** What a person would write to create it anew: nothing that a server or a controller set. */
  public ObjectNode asManifest() {
    ObjectNode manifest =
        Json.object().put("apiVersion", resource.apiVersion()).put("kind", resource.kind());
    ObjectNode metadata =
        manifest
            .putObject("metadata")
            .put("name", resource.name())
            .put("namespace", resource.namespace());
    resource
        .labels()
        .forEach((key, value) -> metadata.withObjectProperty("labels").put(key, value));
    Map<String, String> annotations = new TreeMap<>(resource.annotations());
    annotations.remove(HAS_BEEN_AVAILABLE);
    annotations.remove("kubectl.kubernetes.io/last-applied-configuration");
    annotations.forEach((key, value) -> metadata.withObjectProperty("annotations").put(key, value));
    if (resource.json().path("spec") instanceof ObjectNode spec) {
      // No two clusters may share a clusterID. The infraID stays: cloud resources are tagged with
      // it.
      manifest.set("spec", spec.deepCopy().without("clusterID"));
    }
    return manifest;
  }

  private String text(String pointer) {
    return Json.text(resource.json(), pointer);
  }
}
