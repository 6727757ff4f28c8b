package io.hcpreconciler.rules;

/** What a rule has to say about one object. Silence means that all is well. */
public sealed interface Verdict permits Problem, Verdict.Unsure {
  /** The rule cannot tell. It is reported as unchecked, and proves no remedy. */
  record Unsure(String reason) implements Verdict {}
}
