package io.hcpreconciler.finding;

import org.jspecify.annotations.Nullable;

/** A file, or a document in one, that could not be used. */
public record Unread(String file, @Nullable Integer line, String reason) {
  public String display() {
    return file + (line == null ? "" : ":" + line) + ": " + reason;
  }
}
