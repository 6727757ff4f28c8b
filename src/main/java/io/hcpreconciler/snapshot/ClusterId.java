package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.HostedCluster;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.support.KebabCase;
import io.hcpreconciler.support.Words;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a cluster across runs.
 *
 * @param name {@code NS/NAME} for a hosted cluster; a standalone one's infrastructure name
 * @param management the key of a live cluster's hub: see {@link HubMemory}
 * @param folder tells apart clusters from files that would otherwise have the same name
 */
public record ClusterId(
    Type type, String name, @Nullable String management, @Nullable String folder)
    implements Comparable<ClusterId> {
  /** A standalone cluster's name when its Infrastructure gives none. */
  public static final String UNNAMED = "cluster";

  /** Whether a cluster's control plane runs on a management cluster. */
  public enum Type implements KebabCase {
    HOSTED,
    STANDALONE
  }

  public static ClusterId hosted(String namespace, String name, @Nullable String management) {
    return new ClusterId(Type.HOSTED, namespace + "/" + name, management, null);
  }

  public static ClusterId standalone(String name, @Nullable String management) {
    return new ClusterId(Type.STANDALONE, name.isEmpty() ? UNNAMED : name, management, null);
  }

  /** The same cluster under another key of its hub. */
  public ClusterId at(String key) {
    return new ClusterId(type, name, key, folder);
  }

  public boolean isHosted() {
    return type == Type.HOSTED;
  }

  /** A hosted cluster's HostedCluster. */
  public ObjectRef hostedCluster() {
    String[] parts = name.split("/", 2);
    return Kind.HOSTED_CLUSTER.ref(Api.MANAGEMENT, parts[0], parts[1]);
  }

  /** Of a hosted cluster. */
  public String controlPlaneNamespace() {
    ObjectRef hosted = hostedCluster();
    return HostedCluster.controlPlaneNamespace(hosted.namespaceOrEmpty(), hosted.name());
  }

  /** Whether it is another hosted cluster, whose name gives the same control-plane namespace. */
  public boolean clashesWith(ClusterId other) {
    return isHosted()
        && other.isHosted()
        && !name.equals(other.name)
        && controlPlaneNamespace().equals(other.controlPlaneNamespace());
  }

  /** Says that it clashes with the clusters of these names. */
  public String sharedWith(List<String> rivals) {
    return "Its control-plane namespace "
        + controlPlaneNamespace()
        + " is also that of "
        + Words.list(rivals);
  }

  public boolean isLive() {
    return management != null;
  }

  /** Unique within a run. Stored in the database and hashed into fingerprints: never change it. */
  public String key() {
    return name
        + "@"
        + Objects.requireNonNullElse(management, "")
        + (folder == null ? "" : "#" + folder);
  }

  @Override
  public int compareTo(ClusterId other) {
    int byName = name.compareTo(other.name);
    return byName != 0 ? byName : key().compareTo(other.key());
  }
}
