package io.hcpreconciler.snapshot;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Kind;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.support.KebabCase;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a cluster across runs.
 *
 * @param name {@code NS/NAME} for a hosted cluster; a standalone one's infrastructure name
 * @param management the API server that a live cluster was found on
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

  public boolean isHosted() {
    return type == Type.HOSTED;
  }

  /** A hosted cluster's HostedCluster. */
  public ObjectRef hostedCluster() {
    String[] parts = name.split("/", 2);
    return Kind.HOSTED_CLUSTER.ref(Api.MANAGEMENT, parts[0], parts[1]);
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
