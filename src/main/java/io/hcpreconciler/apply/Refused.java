package io.hcpreconciler.apply;

import io.hcpreconciler.kube.ApiException;
import java.util.Optional;

/** A request failed, or its answer rules out going on with a remedy. */
public final class Refused extends Exception {
  private final transient Refusal refusal;

  public Refused(Refusal refusal) {
    super(refusal.reason());
    this.refusal = refusal;
  }

  /**
   * @param what completes "cannot ..."
   */
  public Refused(String what, ApiException cause) {
    this(Refusal.failed("cannot " + what + ": " + cause.getMessage()));
  }

  static void throwIf(Optional<Refusal> refusal) throws Refused {
    if (refusal.isPresent()) {
      throw new Refused(refusal.get());
    }
  }

  Refusal refusal() {
    return refusal;
  }

  public String reason() {
    return refusal.reason();
  }
}
