package io.hcpreconciler.support;

/** The run cannot go on now, but another may. The message is for the user, and stands alone. */
public sealed class RunFailure extends RuntimeException permits StateLocked {
  public RunFailure(String message) {
    super(message);
  }

  public RunFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
