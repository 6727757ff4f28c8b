package io.hcpreconciler.config;

import io.hcpreconciler.snapshot.Input;
import io.hcpreconciler.support.KebabCase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How live clusters are read.
 *
 * @param contexts empty for the current one
 * @param hubs a name for each context, or none
 * @param namespace "" for every namespace
 * @param requestTimeout for one read of the management cluster, with its pages and retries
 * @param guestTimeout the same for a guest
 * @param clusterTimeout for all the reads of one cluster
 * @param concurrency how many clusters may be read at once
 * @param inputs those that are read
 * @param shortcuts whether what other reads vouch for is left unread
 */
public record LiveSettings(
    @Nullable Path kubeconfig,
    List<String> contexts,
    List<String> hubs,
    String namespace,
    Guests guests,
    Duration requestTimeout,
    Duration guestTimeout,
    Duration clusterTimeout,
    int concurrency,
    double requestsPerSecond,
    Set<Input> inputs,
    boolean shortcuts) {

  /** Whether what changed is read too, and objects keep who wrote them. */
  public boolean readsChanges() {
    return inputs.containsAll(Input.thatAre(Input.Trait.ONLY_EXPLAINED));
  }

  /** For one log. All of a cluster's on one API server get the whole request timeout. */
  public Duration logTimeout() {
    return requestTimeout.dividedBy(6);
  }

  /** At which address guests are reached. */
  public enum Guests implements KebabCase {
    /** In a pod, private guests by their Service; otherwise as their kubeconfig says. */
    AUTO,
    EXTERNAL,
    INTERNAL,
    /** Not at all, so that no Secret is read. */
    NONE
  }
}
