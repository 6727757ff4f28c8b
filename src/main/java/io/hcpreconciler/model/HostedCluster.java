package io.hcpreconciler.model;

import java.time.Instant;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A HostedCluster's identity and life cycle. Views of its other parts stand beside their rules. */
public record HostedCluster(Resource resource) {
  private static final Pattern VERSION_TAG =
      Pattern.compile(":(\\d{1,4}\\.\\d{1,4}\\.\\d{1,4})[^/:]*$");

  public static String controlPlaneNamespace(String namespace, String name) {
    return namespace + "-" + name.replace('.', '-');
  }

  public String controlPlaneNamespace() {
    return controlPlaneNamespace(resource.namespace(), resource.name());
  }

  /** "" if the manifest leaves it out. */
  public String platform() {
    return text("/spec/platform/type");
  }

  /** The release that it runs or is moving to, such as 4.17.9; "" if only a digest names it. */
  public String version() {
    String desired = text("/status/version/desired/version");
    return desired.isEmpty() ? versionOf(text("/spec/release/image")) : desired;
  }

  /** The version in a release image's tag, or "". */
  public static String versionOf(String releaseImage) {
    Matcher tag = VERSION_TAG.matcher(releaseImage.replaceFirst("@.*", ""));
    return tag.find() ? tag.group(1) : "";
  }

  public ReleaseHistory history() {
    return new ReleaseHistory(Json.list(resource.json(), "/status/version/history"));
  }

  /** Whether a control plane has come up, so that its pods and its guest must exist. */
  public boolean isInstalled() {
    return history().hasCompleted() || resource.is("Available");
  }

  public boolean hasHighlyAvailableControlPlane() {
    return !text("/spec/controllerAvailabilityPolicy").equals("SingleReplica");
  }

  public boolean hasHighlyAvailableInfrastructure() {
    return text("/spec/infrastructureAvailabilityPolicy").equals("HighlyAvailable");
  }

  public boolean managesEtcd() {
    return !text("/spec/etcd/managementType").equals("Unmanaged");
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
    return Stream.of("/aws/endpointAccess", "/gcp/endpointAccess", "/azure/topology")
        .anyMatch(field -> text("/spec/platform" + field).equals("Private"));
  }

  /** A value that cannot be understood counts as paused. */
  public boolean isPaused(Instant now) {
    String until = text("/spec/pausedUntil");
    if (Set.of("", "false", "False").contains(until)) {
      return false;
    }
    return Json.time(resource.json(), "/spec/pausedUntil").map(now::isBefore).orElse(true);
  }

  private String text(String pointer) {
    return Json.text(resource.json(), pointer);
  }
}
