package io.hcpreconciler.apply;

import io.hcpreconciler.finding.Remedy;
import io.hcpreconciler.objects.ObjectRef;
import io.hcpreconciler.support.SafeText;

/** Why a remedy is not carried out. */
public record Refusal(Remedy.Outcome outcome, String reason, Next next) {
  /** Who can take it further. */
  public enum Next {
    LATER_RUN,
    /** A person, by the remedy's instructions. */
    PERSON,
    /** A person too, since no later run will try. */
    GIVEN_UP
  }

  public Refusal {
    reason = SafeText.withoutCredentials(reason);
  }

  public static Refusal blocked(String reason) {
    return new Refusal(Remedy.Outcome.BLOCKED, reason, Next.LATER_RUN);
  }

  public static Refusal stale(String reason) {
    return new Refusal(Remedy.Outcome.STALE, reason, Next.LATER_RUN);
  }

  public static Refusal changed(ObjectRef object) {
    return stale(object.display() + " has changed since it was read");
  }

  public static Refusal failed(String reason) {
    return new Refusal(Remedy.Outcome.FAILED, reason, Next.LATER_RUN);
  }

  public static Refusal givenUp(String reason) {
    return new Refusal(Remedy.Outcome.BLOCKED, reason, Next.GIVEN_UP);
  }

  public static Refusal forAPerson(String reason) {
    return new Refusal(Remedy.Outcome.BLOCKED, reason, Next.PERSON);
  }

  public boolean givenUp() {
    return next == Next.GIVEN_UP;
  }

  boolean isFailure() {
    return outcome == Remedy.Outcome.FAILED;
  }
}
