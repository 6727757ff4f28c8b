package io.hcpreconciler.finding;

import io.hcpreconciler.snapshot.ClusterRef;
import io.hcpreconciler.snapshot.Hub;
import io.hcpreconciler.support.SafeText;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file, a document in one, a shard or a hub that could not be used.
 *
 * @param hub its name, if it is a hub
 */
public record Unread(
    String file,
    @Nullable Integer line,
    String reason,
    @Nullable String hub,
    @Nullable String management) {
  public Unread {
    reason = SafeText.withoutCredentials(reason);
  }

  public Unread(String file, @Nullable Integer line, String reason) {
    this(file, line, reason, null, null);
  }

  /** The names of the hubs among these that the cluster could be on. */
  public static List<String> hubsThatMayHold(ClusterRef cluster, List<Unread> unread) {
    return unread.stream()
        .flatMap(each -> Stream.ofNullable(each.hub))
        .filter(name -> cluster.mayBeOn(Hub.named(name)))
        .distinct()
        .toList();
  }

  public String display() {
    return file + (line == null ? "" : ":" + line) + ": " + reason;
  }
}
