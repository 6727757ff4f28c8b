package io.hcpreconciler.finding;

import io.hcpreconciler.support.KebabCase;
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
  public enum Event implements KebabCase {
    NEW,
    CURED,
    GIVEN_UP
  }
}
