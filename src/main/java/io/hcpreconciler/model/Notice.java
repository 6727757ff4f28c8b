package io.hcpreconciler.model;

import org.jspecify.annotations.Nullable;

/** A change in a finding that is worth telling people about, once. */
public record Notice(
    Event event,
    String cluster,
    @Nullable String management,
    String fingerprint,
    String rule,
    Severity severity,
    String message) {
  /** What happened to the finding. */
  public enum Event implements Wire {
    NEW,
    CURED,
    GIVEN_UP
  }
}
