package io.hcpreconciler.apply;

import io.hcpreconciler.kube.ApiException;
import java.util.Optional;

/** A request failed, or its answer rules out going on with a remedy. */
final class Setback extends Exception {
  private final transient Refusal refusal;

  Setback(Refusal refusal) {
    super(refusal.reason());
    this.refusal = refusal;
  }

  /**
   * @param what completes "cannot ..."
   */
  Setback(String what, ApiException cause) {
    this(Refusal.failed("cannot " + what + ": " + cause.getMessage()));
  }

  static void throwIf(Optional<Refusal> refusal) throws Setback {
    if (refusal.isPresent()) {
      throw new Setback(refusal.get());
    }
  }

  Refusal refusal() {
    return refusal;
  }

  String reason() {
    return refusal.reason();
  }
}
