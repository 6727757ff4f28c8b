package io.hcpreconciler.apply;

import io.hcpreconciler.finding.Remedy;

/**
 * Why a remedy is not carried out.
 *
 * @param givenUp whether no later run will try either, so that a person must take over
 */
public record Refusal(Remedy.Outcome outcome, String reason, boolean givenUp) {
  public static Refusal blocked(String reason) {
    return new Refusal(Remedy.Outcome.BLOCKED, reason, false);
  }

  static Refusal stale(String reason) {
    return new Refusal(Remedy.Outcome.STALE, reason, false);
  }

  static Refusal failed(String reason) {
    return new Refusal(Remedy.Outcome.FAILED, reason, false);
  }

  public static Refusal givenUp(String reason) {
    return new Refusal(Remedy.Outcome.BLOCKED, reason, true);
  }
}
