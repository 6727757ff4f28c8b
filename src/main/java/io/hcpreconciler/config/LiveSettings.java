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
 * @param namespace "" for every namespace
 * @param requestTimeout for one read of the management cluster, with its pages and retries
 * @param guestTimeout the same for a guest
 * @param inputs those that are read
 * @param shortcuts whether a control plane whose Tables look healthy is left unread
 */
public record LiveSettings(
    @Nullable Path kubeconfig,
    List<String> contexts,
    String namespace,
    Guests guests,
    Duration requestTimeout,
    Duration guestTimeout,
    double requestsPerSecond,
    Set<Input> inputs,
    boolean shortcuts) {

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
