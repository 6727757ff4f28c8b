package io.hcpreconciler.finding;

import io.hcpreconciler.support.SafeText;
import org.jspecify.annotations.Nullable;

/** A file, or a document in one, that could not be used. */
public record Unread(String file, @Nullable Integer line, String reason) {
  public Unread {
    reason = SafeText.withoutCredentials(reason);
  }

  public String display() {
    return file + (line == null ? "" : ":" + line) + ": " + reason;
  }
}
