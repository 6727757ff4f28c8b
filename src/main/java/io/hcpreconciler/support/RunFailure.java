package io.hcpreconciler.support;

/** The run cannot go on now, but another may. The message is for the user, and stands alone. */
public final class RunFailure extends RuntimeException {
  public RunFailure(String message) {
    super(message);
  }

  public RunFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
