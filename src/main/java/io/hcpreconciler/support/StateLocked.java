package io.hcpreconciler.support;

/** Another run is at work with the same state. */
public final class StateLocked extends RunFailure {
  public StateLocked(String message) {
    super(message);
  }
}
