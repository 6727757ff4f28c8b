package io.hcpreconciler.finding;

import io.hcpreconciler.support.SafeText;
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

  public String display() {
    return file + (line == null ? "" : ":" + line) + ": " + reason;
  }
}
