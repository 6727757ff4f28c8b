package io.hcpreconciler.finding;

import io.hcpreconciler.support.KebabCase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change in a finding that is worth telling people about, once.
 *
 * @param hub its name; earlier releases stored none
 * @param remedy as {@link Remedy#inBrief} gives it; null for a symptom
 * @param advice what a person must do, in order
 * @param shared its cause, if other clusters can have the same; the first release stored none
 * @param subject what must be seen for its cure; releases before 0.2.0 stored none
 */
public record Notice(
    Event event,
    String cluster,
    @Nullable String management,
    @Nullable String hub,
    String fingerprint,
    String rule,
    Severity severity,
    String message,
    @Nullable List<String> remedy,
    @Nullable List<String> advice,
    @Nullable Shared shared,
    @Nullable Subject subject) {
  /** A cause by its {@link Incident}'s id, with the rule that names it. */
  public record Shared(
      String incident, String rule, String message, @Nullable List<String> remedy) {}

  /** What happened to the finding, the most urgent first. */
  public enum Event implements KebabCase {
    /** Its remedy is known, but {@code apply} may not carry it out. */
    NEEDS_PERSON,
    GIVEN_UP,
    NEW,
    CURED
  }

  /** The same finding, for another event. Only the one that asks for a person has the advice. */
  public Notice as(Event other) {
    return new Notice(
        other,
        cluster,
        management,
        hub,
        fingerprint,
        rule,
        severity,
        message,
        remedy,
        other == Event.NEEDS_PERSON ? advice : null,
        shared,
        subject);
  }
}
